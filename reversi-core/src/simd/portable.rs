//! The kernels in plain integer code. The vector versions follow the same plans.

use super::{
    Kernel,
    rays::{FLIPPABLE, RAYS, STEPS},
    sealed::Sealed,
};
use crate::{Bitboard, Board, Square};

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Sealed for Portable {}

impl Kernel for Portable {
    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn legal_squares(self, board: Board) -> Bitboard {
        Bitboard(legal_squares(board.mover().0, board.opponent().0))
    }

    /// On each ray, the nearest square without an opposing disc blocks the run.
    /// If the mover holds it, everything before it flips.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (board.mover().0, board.opponent().0);
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for ray in rays.rising {
            let blockers = ray & !opponent;
            let anchor = blockers & blockers.wrapping_neg() & mover;
            flips |= anchor.saturating_sub(1) & ray;
        }
        for ray in rays.falling {
            // The added bit spares a test for zero; `ray` masks it out again.
            let anchor = 1 << (ray & !opponent | 1).ilog2() & ray & mover;
            flips |= (anchor << 1).wrapping_neg() & ray;
        }
        Bitboard(flips)
    }
}

/// Grows runs of opposing discs from the mover's discs, then steps once more.
/// Two single steps and two double steps cover the longest run, of six.
#[inline(always)]
pub(crate) fn legal_squares(mover: u64, opponent: u64) -> u64 {
    let mut reached = 0;
    for axis in 0..4 {
        let (step, flippable) = (STEPS[axis], opponent & FLIPPABLE[axis]);
        let rising_pairs = flippable & flippable << step;
        let falling_pairs = rising_pairs >> step;

        let mut rising = flippable & mover << step;
        let mut falling = flippable & mover >> step;
        rising |= flippable & rising << step;
        falling |= flippable & falling >> step;
        for _ in 0..2 {
            rising |= rising_pairs & rising << (2 * step);
            falling |= falling_pairs & falling >> (2 * step);
        }
        reached |= rising << step | falling >> step;
    }
    reached & !(mover | opponent)
}
