//! The end of a game on a board that fits one word, solved by the code of the standard board.
//!
//! This file adds the nodes that are too large for [`Endgame`], where the standard search would
//! ask an evaluator. Scores are whole discs, and every `alpha` is even.

use std::ops::Range;

use reversi_core::{
    Bitboard, Board, Rules, Square, SquareSet,
    simd::{Job, Kernel, Simd},
    sized::{self, Size},
};

use super::tree::wipe_out;
use crate::{
    Selectivity,
    endgame::{
        self, Area, Cache, Endgame, Inset, MoveQueue, NO_SCORE, ProofSize, Slots, odd_quadrants,
        reply_alpha,
    },
    mtdf::mtdf,
    stop::{Stopped, Watch},
    table::{Draft, Entry, FailSoft, Table},
    units::DISC,
};

/// With more empty squares, the evaluator's help in ordering repays the slower board.
const MAX_EMPTIES: u32 = 18;

pub(super) fn is_suited(board: sized::Board) -> bool {
    board.size() <= Size::STANDARD && board.empties().count() <= MAX_EMPTIES
}

/// The final score, or a bound on it if it is outside the window. Both are in the search's units.
pub(super) fn solve(
    simd: Simd,
    table: &Table,
    cache: &mut Cache,
    watch: &Watch,
    board: sized::Board,
    window: Range<i32>,
) -> Result<i32, Stopped> {
    simd.run(Solve { table, cache, watch, board, window })
}

struct Solve<'a> {
    table: &'a Table,
    cache: &'a mut Cache,
    watch: &'a Watch,
    board: sized::Board,
    window: Range<i32>,
}

impl Job for Solve<'_> {
    type Output = Result<i32, Stopped>;

    fn run<K: Kernel>(self, kernel: K) -> Result<i32, Stopped> {
        let Solve { table, cache, watch, board, window } = self;
        let margin = (8 - board.size().get()) / 2;
        let narrow = |set: sized::Set| -> Bitboard {
            let moved =
                |s: sized::Square| Square::from_coords(s.column() + margin, s.row() + margin);
            set.into_iter().filter_map(moved).collect()
        };
        let word = Board::new(narrow(board.mover()), narrow(board.opponent())).expect("no overlap");
        let corners = narrow(board.corners());
        let edges =
            board.edges().into_iter().fold(corners, |all, edge| all | narrow(edge)) ^ corners;
        let area = Inset { squares: narrow(board.squares()), corners, edges };
        let mut solver =
            Solver { kernel, area, table, watch, small: Endgame::new(kernel, area, cache) };
        mtdf(0, window, wipe_out(board), |alpha| {
            let bound = solver.scout(word, alpha / DISC)?;
            solver.check_stop().map(|()| DISC * bound)
        })
    }
}

struct Solver<'a, K> {
    kernel: K,
    area: Inset,
    table: &'a Table,
    watch: &'a Watch,
    /// This counts the nodes of the larger boards too.
    small: Endgame<'a, K, Inset>,
}

impl<K: Kernel> Solver<'_, K> {
    /// A null-window search, which gives a lower bound above `alpha` or an upper bound that is not.
    fn scout(&mut self, board: Board, alpha: i32) -> Result<i32, Stopped> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let depth = self.area.empties(board).count();
                if depth <= endgame::MAX_EMPTIES {
                    return Ok(self.small.solve(board, alpha));
                }
                self.small.nodes += 1;
                self.watch.check_limits();
                self.check_stop()?;
                if self.small.legal_squares(board).is_empty() {
                    return match self.small.legal_squares(board.swapped()) {
                        Bitboard::EMPTY => Ok(self.area.final_score(board)),
                        _ => Ok(-self.scout(board.swapped(), reply_alpha(alpha))?),
                    };
                }

                let (draft, known) =
                    (Draft { depth, selectivity: Selectivity::OFF }, self.table.probe(board));
                if let Some(result) = known.and_then(|entry| entry.cutoff(draft, alpha)) {
                    return Ok(result.score);
                }
                let (score, best) =
                    self.fastest_first(board, alpha, known.and_then(Entry::best))?;
                self.table.store(board, Entry::new(draft, alpha, FailSoft::proved(score), best));
                Ok(score)
            },
        )
    }

    #[inline(always)]
    fn fastest_first(
        &mut self,
        board: Board,
        alpha: i32,
        hash_move: Option<Square>,
    ) -> Result<(i32, Option<Square>), Stopped> {
        let proof_size = ProofSize::new(self.area, board, odd_quadrants(self.area.empties(board)));
        let mut slots = Slots::<_, 32>::new();
        let mut queue = MoveQueue::new(&mut slots);
        for square in self.small.legal_squares(board) {
            let after = board.play_unchecked(square, self.kernel.flips(board, square));
            self.kernel.prefetch(self.table.bucket(after));
            // This far from the end, the replies that may open up count too.
            let potential = (after.opponent().neighbors() & self.area.empties(after)).count();
            let cost = 1
                + 2 * proof_size.after(square.into(), self.small.legal_squares(after))
                + potential;
            queue.push(cost * u32::from(hash_move != Some(square)), (square, after));
        }

        let mut best = NO_SCORE;
        for (square, after) in queue {
            best = best.max(-self.scout(after, reply_alpha(alpha))?);
            if best > alpha {
                return Ok((best, Some(square)));
            }
        }
        Ok((best, None))
    }

    fn check_stop(&mut self) -> Result<(), Stopped> {
        self.watch.add_nodes(std::mem::take(&mut self.small.nodes));
        self.watch.reason().map_or(Ok(()), |_| Err(Stopped))
    }
}
