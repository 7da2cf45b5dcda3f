//! The last empty squares, where a solve spends most of its time.
//!
//! The fewer the empty squares, the less it pays to choose moves with care, so
//! there are three tiers: [`sorted`], [`parity`] and [`last_two`]. None asks
//! the evaluator or shares anything with other threads.
//!
//! Scores here are whole discs. Every search has an even `alpha`, asks whether
//! the board is worth more, and answers with a fail-soft bound.

mod cache;
mod last_four;
mod last_two;
mod parity;
mod sorted;

pub(crate) use cache::Cache;
use reversi_core::{Bitboard, Board, Square, simd::Kernel};
pub(crate) use sorted::freedom;

/// Above this, results are worth sharing between threads and keeping for long.
pub(crate) const MAX_EMPTIES: u32 = 11;

/// Below every score.
const NO_SCORE: i32 = -66;

pub(crate) struct Endgame<'a, K> {
    kernel: K,
    cache: &'a mut Cache,
    pub(crate) nodes: u64,
}

impl<'a, K: Kernel> Endgame<'a, K> {
    pub(crate) fn new(kernel: K, cache: &'a mut Cache) -> Self {
        Endgame { kernel, cache, nodes: 0 }
    }

    pub(crate) fn solve(&mut self, board: Board, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                let odd = parity::odd_quadrants(board.empties());
                let squares = self.kernel.legal_squares(board);
                match board.empties().count() {
                    0 => board.final_score().get(),
                    1 => last_two::one_empty(board.mover(), lowest(board.empties())),
                    2 => self.two_empties(board, board.empties()),
                    3 => self.few_empties::<3>(board, board.empties(), odd, alpha),
                    4 => self.few_empties::<4>(board, board.empties(), odd, alpha),
                    5 => self.by_parity::<5>(board, squares, odd, alpha),
                    6 => self.by_parity::<6>(board, squares, odd, alpha),
                    _ => self.sorted(board, squares, odd, alpha),
                }
            },
        )
    }

    /// For a mover without a square.
    #[cold]
    fn pass_or_finish(&mut self, board: Board, alpha: i32) -> i32 {
        if board.swapped().legal_squares().is_empty() {
            board.final_score().get()
        } else {
            -self.solve(board.swapped(), reply_alpha(alpha))
        }
    }
}

/// The mover gets more than `alpha` unless the opponent gets more than this.
#[inline(always)]
const fn reply_alpha(alpha: i32) -> i32 {
    -alpha - 2
}

/// The most that the mover can get, if the opponent's stable discs hold that to `alpha`.
#[inline(always)]
pub(crate) fn stability_cutoff(board: Board, empties: u32, alpha: i32) -> Option<i32> {
    // The discs are worth counting only if many of them may be lost and the cutoff still hold.
    let needed = (64 - alpha) / 2;
    if alpha < 2 * empties as i32 || (board.opponent().count() as i32) < needed {
        return None;
    }
    let ceiling = 64 - 2 * board.swapped().stable_discs().count() as i32;
    (ceiling <= alpha).then_some(ceiling)
}

/// The first square of a set that is known to have one, without a branch to check that.
#[inline(always)]
fn lowest(squares: Bitboard) -> Square {
    Square::from_index(squares.0.trailing_zeros() as usize % 64).unwrap_or(Square::A1)
}

/// Picking squares by class, without a branch for the CPU to mispredict.
pub(crate) trait Prefer {
    /// The squares that are in `class`, or all of them if none is.
    fn prefer(self, class: Bitboard) -> Bitboard;
}

impl Prefer for Bitboard {
    #[inline(always)]
    fn prefer(self, class: Bitboard) -> Bitboard {
        std::hint::select_unpredictable((self & class).any(), self & class, self)
    }
}
