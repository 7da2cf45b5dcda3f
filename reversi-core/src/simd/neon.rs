//! The NEON kernel of aarch64.
//!
//! One lane holds the board and the other its half turn, which one instruction makes by reversing
//! the bits. That turns falling rays into rising ones, whose flips are cheaper to find.
//!
//! Legal squares stay with the plain code, since its shifts come free with other instructions.

use core::{arch::aarch64::*, mem::transmute};

use super::{Backend, Kernel, portable::Portable, rays::RAYS, sealed::Sealed};
use crate::{Bitboard, Board, Square};

/// This module is only compiled for CPUs that have NEON.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neon;

impl Sealed for Neon {}

/// For each square and axis, the rising ray and the falling one after a half turn.
static RAY_PAIRS: [[uint64x2_t; 4]; 64] = {
    let mut table = [[[0; 2]; 4]; 64];
    let mut index = 0;
    while index < 4 * 64 {
        let (square, axis) = (index / 4, index % 4);
        table[square][axis] = [RAYS[square].rising[axis], RAYS[63 - square].rising[axis]];
        index += 1;
    }
    // SAFETY: both types are 4,096 bytes of plain integers.
    unsafe { transmute::<[[[u64; 2]; 4]; 64], _>(table) }
};

impl Kernel for Neon {
    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::Neon
    }

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn legal_squares(self, board: Board) -> Bitboard {
        Portable.legal_squares(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        // SAFETY: the target has NEON.
        unsafe {
            let both_ways =
                |set: Bitboard| vcombine_u64(vcreate_u64(set.0), vcreate_u64(set.0.reverse_bits()));
            let (mover, opponent) = (both_ways(board.mover()), both_ways(board.opponent()));
            let (zero, one) = (vdupq_n_u64(0), vdupq_n_u64(1));
            let mut flips = zero;
            for rays in RAY_PAIRS[square.index()] {
                let blockers = vbicq_u64(rays, opponent);
                let anchor = vandq_u64(vandq_u64(blockers, mover), vsubq_u64(zero, blockers));
                flips = vbslq_u64(rays, vqsubq_u64(anchor, one), flips);
            }
            Bitboard(vgetq_lane_u64::<0>(flips) | vgetq_lane_u64::<1>(flips).reverse_bits())
        }
    }
}
