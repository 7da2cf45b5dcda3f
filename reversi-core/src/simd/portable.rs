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

#[inline(always)]
pub(crate) fn legal_squares(mover: u64, opponent: u64) -> u64 {
    Runs::find(mover, opponent).ends() & !(mover | opponent)
}

/// For each direction, the unbroken runs of opposing discs that lead away from
/// a disc of the mover: four rising, then four falling.
pub(crate) struct Runs(pub(crate) [u64; 8]);

/// Spells out the four axes. A loop over them would tempt the compiler to
/// vectorise that loop rather than the caller's.
macro_rules! each_axis {
    ($axis:ident => $body:expr) => {
        each_axis!($axis => $body; 0 1 2 3)
    };
    ($axis:ident => $body:expr; $($index:literal)*) => {
        $({
            let $axis = $index;
            $body;
        })*
    };
}

impl Runs {
    #[inline(always)]
    pub(crate) fn find(mover: u64, opponent: u64) -> Runs {
        let mut runs = [0; 8];
        each_axis!(axis => {
            let flippable = opponent & FLIPPABLE[axis];
            (runs[axis], runs[axis + 4]) = grow(mover, STEPS[axis], flippable, flippable);
        });
        Runs(runs)
    }

    /// The squares one step past each disc of a run. The empty ones are the legal moves.
    #[inline(always)]
    pub(crate) fn ends(&self) -> u64 {
        let mut ends = 0;
        each_axis!(axis => ends |= self.0[axis] << STEPS[axis] | self.0[axis + 4] >> STEPS[axis]);
        ends
    }

    /// Follows the runs back from a new disc.
    #[inline(always)]
    pub(crate) fn flipped_by(&self, disc: u64) -> u64 {
        let mut flips = 0;
        each_axis!(axis => {
            let (rising, falling) = grow(disc, STEPS[axis], self.0[axis + 4], self.0[axis]);
            flips |= rising | falling;
        });
        flips
    }
}

/// Grows from `seeds` up an axis through one set, and down it through another.
/// Two single steps and two double steps cover the longest run, of six.
#[inline(always)]
fn grow(seeds: u64, step: u64, up: u64, down: u64) -> (u64, u64) {
    let (up_pairs, down_pairs) = (up & up << step, down & down >> step);
    let (mut rising, mut falling) = (up & seeds << step, down & seeds >> step);
    rising |= up & rising << step;
    falling |= down & falling >> step;
    for _ in 0..2 {
        rising |= up_pairs & rising << (2 * step);
        falling |= down_pairs & falling >> (2 * step);
    }
    (rising, falling)
}
