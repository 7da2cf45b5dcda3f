//! The kernels in plain integer code. The vector versions follow the same plans.

use super::{
    Backend, Kernel,
    rays::{FLIPPABLE, RAYS, STEPS},
    sealed::Sealed,
};
use crate::{Bitboard, Board, Square};

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Sealed for Portable {}

impl Kernel for Portable {
    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::Portable
    }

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

/// Spells out some axes. A loop over them would tempt the compiler to
/// vectorise that loop rather than the caller's.
macro_rules! each_axis {
    ($axis:ident in $($index:literal)* => $body:expr) => {
        $({
            let $axis = $index;
            $body;
        })*
    };
}
pub(crate) use each_axis;

#[inline(always)]
pub(crate) fn legal_squares(mover: u64, opponent: u64) -> u64 {
    // Along a row, the carry of an addition runs to the end of a run.
    let in_row = opponent & FLIPPABLE[0];
    let mut ends = in_row.wrapping_add(in_row & mover << 1) | runs(mover, opponent, 0).1 >> 1;
    each_axis!(axis in 1 2 3 => {
        let (rising, falling) = runs(mover, opponent, axis);
        ends |= rising << STEPS[axis] | falling >> STEPS[axis];
    });
    ends & !(mover | opponent)
}

/// The unbroken runs of opposing discs that lead up and down an axis from a disc of the mover.
/// Two single steps and two double steps cover the longest, of six.
#[inline(always)]
pub(crate) fn runs(mover: u64, opponent: u64, axis: usize) -> (u64, u64) {
    let (step, flippable) = (STEPS[axis], opponent & FLIPPABLE[axis]);
    let pairs = flippable & flippable << step;
    let (mut rising, mut falling) = (flippable & mover << step, flippable & mover >> step);
    rising |= flippable & rising << step;
    falling |= flippable & falling >> step;
    for _ in 0..2 {
        rising |= pairs & rising << (2 * step);
        falling |= pairs >> step & falling >> (2 * step);
    }
    (rising, falling)
}
