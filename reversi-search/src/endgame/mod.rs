//! The last empty squares, where a solve spends most of its time.
//!
//! The fewer the empty squares, the less it pays to choose moves with care, so
//! there are four tiers: [`sorted`], [`parity`], [`last_four`] and [`last_two`].
//! None asks the evaluator or shares anything with other threads.
//!
//! Scores here are whole discs. Every search has an even `alpha`, asks whether
//! the board is worth more, and answers with a fail-soft bound.

mod cache;
mod last_four;
mod last_two;
mod parity;
mod queue;
mod sorted;
mod stability;

pub(crate) use cache::Cache;
pub(crate) use parity::{holes, odd_quadrants, quadrant};
pub(crate) use queue::MoveQueue;
use reversi_core::{Bitboard, Board, Square, simd::Kernel};
pub(crate) use stability::stability_cutoff;

/// Above this, results are worth sharing between threads and keeping for long.
pub(crate) const MAX_EMPTIES: u32 = 12;

/// Below every score.
pub(crate) const NO_SCORE: i32 = -66;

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
                let (empties, squares) = (board.empties(), self.kernel.legal_squares(board));
                match empties.count() {
                    0 => board.final_score().get(),
                    1 => last_two::one_empty(board.mover(), lowest(empties)),
                    2 => self.two_empties(board, empties),
                    _ => self.in_its_tier(board, squares, odd_quadrants(empties), alpha),
                }
            },
        )
    }

    /// For a mover without a square, and at least three empty ones.
    #[inline(always)]
    fn pass_or_finish(&mut self, board: Board, odd: Bitboard, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || match self.kernel.legal_squares(board.swapped()) {
                Bitboard::EMPTY => board.final_score().get(),
                squares => -self.in_its_tier(board.swapped(), squares, odd, reply_alpha(alpha)),
            },
        )
    }

    #[inline(always)]
    fn in_its_tier(&mut self, board: Board, squares: Bitboard, odd: Bitboard, alpha: i32) -> i32 {
        match board.empties().count() {
            3 => self.few_empties::<3>(board, board.empties(), odd, alpha),
            4 => self.few_empties::<4>(board, board.empties(), odd, alpha),
            parity::EMPTIES => self.by_parity(board, squares, odd, alpha),
            _ => self.sorted(board, squares, odd, alpha),
        }
    }
}

/// The mover gets more than `alpha` unless the opponent gets more than this.
#[inline(always)]
pub(crate) const fn reply_alpha(alpha: i32) -> i32 {
    -alpha - 2
}

/// The first square of a set that is known to have one, without a branch to check that.
#[inline(always)]
pub(crate) fn lowest(squares: Bitboard) -> Square {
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
