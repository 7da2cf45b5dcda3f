//! The end of a game on a board that fits one word, solved with the kernels of the standard board.
//!
//! A smaller board lies in the middle of that one. The squares around it stay empty, so they
//! enclose nothing, and they are never played. Scores are whole discs, and every `alpha` is even.

use std::ops::Range;

use reversi_core::{
    Bitboard, Board, Rules, Square, SquareSet,
    simd::{Job, Kernel, Simd},
    sized::{self, Size},
};

use super::tree::wipe_out;
use crate::{
    Selectivity,
    close_in::close_in,
    endgame::{MoveQueue, NO_SCORE, Prefer, lowest, odd_quadrants, quadrant, reply_alpha},
    stop::{Stopped, Watch},
    table::{Draft, Entry, Table, Verdict},
    units::DISC,
};

/// With more empty squares, the evaluator's help in ordering repays the slower board.
const MAX_EMPTIES: u32 = 18;
/// From this many empty squares, a node is worth a look at the limits.
const WATCHED_EMPTIES: u32 = 13;
/// From this many empty squares, moves are sorted.
const SORTED_EMPTIES: u32 = 6;
/// From this many, results go into the table.
const TABLE_EMPTIES: u32 = 8;

pub(super) fn is_suited(board: sized::Board) -> bool {
    board.size() <= Size::STANDARD && board.empties().count() <= MAX_EMPTIES
}

/// The final score, or a bound on it if it is outside the window. Both are in the search's units.
pub(super) fn solve(
    simd: Simd,
    table: &Table,
    watch: &Watch,
    board: sized::Board,
    window: Range<i32>,
) -> Result<i32, Stopped> {
    simd.run(Solve { table, watch, board, window })
}

struct Solve<'a> {
    table: &'a Table,
    watch: &'a Watch,
    board: sized::Board,
    window: Range<i32>,
}

impl Job for Solve<'_> {
    type Output = Result<i32, Stopped>;

    fn run<K: Kernel>(self, kernel: K) -> Result<i32, Stopped> {
        let Solve { table, watch, board, window } = self;
        let margin = (8 - board.size().get()) / 2;
        let narrow = |set: sized::Set| -> Bitboard {
            let moved =
                |s: sized::Square| Square::from_coords(s.column() + margin, s.row() + margin);
            set.into_iter().filter_map(moved).collect()
        };
        let word = Board::new(narrow(board.mover()), narrow(board.opponent())).expect("no overlap");
        let (area, corners) = (narrow(board.squares()), narrow(board.corners()));
        let mut solver = Solver { kernel, table, watch, area, corners, nodes: 0 };

        let (empties, odd) = (word.empties() & area, odd_quadrants(word.empties() & area));
        close_in(0, window, wipe_out(board), |alpha| {
            let bound = solver.exceeds(word, empties, odd, alpha / DISC);
            watch.add_nodes(std::mem::take(&mut solver.nodes));
            watch.reason().map_or(Ok(DISC * bound), |_| Err(Stopped))
        })
    }
}

struct Solver<'a, K> {
    kernel: K,
    table: &'a Table,
    /// Once it has stopped the search, results are worthless and none is stored.
    watch: &'a Watch,
    area: Bitboard,
    corners: Bitboard,
    nodes: u64,
}

impl<K: Kernel> Solver<'_, K> {
    /// A lower bound above `alpha`, or an upper bound that is not. `odd` are the quadrants with an odd number of `empties`.
    #[inline(always)]
    fn exceeds(&mut self, board: Board, empties: Bitboard, odd: Bitboard, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let squares = self.kernel.legal_squares(board) & empties;
                if squares.is_empty() {
                    return match self.kernel.legal_squares(board.swapped()) & empties {
                        Bitboard::EMPTY => self.final_score(board),
                        _ => -self.exceeds(board.swapped(), empties, odd, reply_alpha(alpha)),
                    };
                }
                if empties.count() < SORTED_EMPTIES {
                    return self.by_parity(board, squares, odd, alpha);
                }
                if empties.count() < TABLE_EMPTIES {
                    return self.fastest_first(board, squares, odd, alpha, None).0;
                }

                let draft = Draft { depth: empties.count(), selectivity: Selectivity::OFF };
                let known = self.table.probe(board);
                if let Some(verdict) = known.and_then(|entry| entry.verdict(draft, alpha)) {
                    return verdict.score;
                }
                if draft.depth >= WATCHED_EMPTIES {
                    self.watch.add_nodes(std::mem::take(&mut self.nodes));
                    self.watch.check_limits();
                }
                if self.watch.reason().is_some() {
                    return 0;
                }
                let remembered = known.and_then(Entry::best);
                let (score, best) = self.fastest_first(board, squares, odd, alpha, remembered);
                if self.watch.reason().is_none() {
                    self.table.store(board, Entry::new(draft, alpha, Verdict::sure(score), best));
                }
                score
            },
        )
    }

    #[inline(always)]
    fn by_parity(&mut self, board: Board, mut squares: Bitboard, odd: Bitboard, alpha: i32) -> i32 {
        let mut best = NO_SCORE;
        while best <= alpha && squares.any() {
            let square = lowest(squares.prefer(odd).prefer(self.corners));
            squares ^= square;
            let after = board.play_unchecked(square, self.kernel.flips(board, square));
            best = best.max(self.after_move(after, odd ^ quadrant(square), alpha));
        }
        best
    }

    /// A move that leaves few replies is usually good, and its proof is small.
    #[inline(always)]
    fn fastest_first(
        &mut self,
        board: Board,
        squares: Bitboard,
        odd: Bitboard,
        alpha: i32,
        remembered: Option<Square>,
    ) -> (i32, Option<Square>) {
        let mut queue = MoveQueue::<_, 32>::new();
        for square in squares {
            let after = board.play_unchecked(square, self.kernel.flips(board, square));
            self.kernel.prefetch(self.table.bucket(after));
            let replies = self.kernel.legal_squares(after) & self.area;
            let cost = 4 * replies.count()
                + 4 * (replies & self.corners).count()
                + (after.opponent().neighbors() & after.empties() & self.area).count()
                + u32::from(!odd.contains(square))
                + 2 * u32::from(!self.corners.contains(square));
            queue.push(cost * u32::from(remembered != Some(square)), (square, after));
        }

        let mut best = NO_SCORE;
        while let Some((square, after)) = queue.pop() {
            best = best.max(self.after_move(after, odd ^ quadrant(square), alpha));
            if best > alpha {
                return (best, Some(square));
            }
        }
        (best, None)
    }

    /// [`exceeds`](Solver::exceeds) for the side that has just moved.
    #[inline(always)]
    fn after_move(&mut self, after: Board, odd: Bitboard, alpha: i32) -> i32 {
        let empties = after.empties() & self.area;
        if empties.count() != 1 {
            return -self.exceeds(after, empties, odd, reply_alpha(alpha));
        }
        let last = lowest(empties);
        let (reply, again) =
            (self.kernel.flips(after, last), self.kernel.flips(after.swapped(), last));
        if reply.any() {
            self.final_score(after.play_unchecked(last, reply))
        } else if again.any() {
            -self.final_score(after.swapped().play_unchecked(last, again))
        } else {
            -self.final_score(after)
        }
    }

    #[inline(always)]
    fn final_score(&self, board: Board) -> i32 {
        let lead = board.mover().count() as i32 - board.opponent().count() as i32;
        lead + lead.signum() * (board.empties() & self.area).count() as i32
    }
}
