//! The AVX-512 kernel. For one move it is much like [`Avx2`], whose logic the compiler fuses
//! into three-input instructions. For several it has one move in each of eight lanes.

use core::arch::x86_64::*;

use super::{Avx2, Avx512, eight::Eight, lanes};
use crate::{
    Bitboard, Board, Square,
    simd::{
        Backend, Kernel, Siblings,
        rays::{FLIPPABLE, RAYS, STEPS},
    },
};

/// For each axis, the ray that rises from bit 0. Shifted to a square, it may wrap round the
/// board, but only beyond a square that is not [`FLIPPABLE`].
const FIRST_RAYS: [u64; 4] =
    [0xfe, 0x0002_0408_1020_4080, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200];

impl Kernel for Avx512 {
    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::Avx512
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.with_features(body)
    }

    #[inline(always)]
    fn legal_squares(self, board: Board) -> Bitboard {
        self.avx2().legal_squares(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        self.avx2().union(self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn flips_and_replies(self, board: Board, square: Square) -> (Bitboard, Bitboard) {
        self.avx2().with_replies(board, square, self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn siblings(self, board: Board, squares: Bitboard) -> Option<Siblings> {
        if squares.count() > 8 {
            return None;
        }
        let (mover, opponent) = (self.splat(board.mover().0), self.splat(board.opponent().0));
        let squares = self.indices(squares);
        let (placed, flips) =
            (self.splat(1) << squares, self.eight_flips(mover, opponent, squares));
        let replies = self.eight_legal_squares(opponent ^ flips, (mover | placed) ^ flips);
        Some(Siblings { placed: placed.sets(), flips: flips.sets(), replies: replies.sets() })
    }

    #[inline(always)]
    fn quick_stable_discs(self, board: Board) -> Bitboard {
        self.avx2().quick_stable_discs(board)
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.avx2().prefetch(value);
    }
}

impl Avx512 {
    /// This token's features include all of that one's.
    #[inline(always)]
    fn avx2(self) -> Avx2 {
        Avx2(())
    }

    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: Square) -> __m256i {
        let avx2 = self.avx2();
        let (mover, opponent) = (avx2.splat(board.mover()), avx2.splat(board.opponent()));
        let rays = &RAYS[square.index()];
        let (rising, falling) = (lanes(rays.rising), lanes(rays.falling));
        // SAFETY: `self` proves AVX2 and AVX-512 F, CD and VL.
        unsafe {
            let distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, falling));
            let blocker = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), distance);
            let anchor = _mm256_and_si256(blocker, mover);
            let from_anchor = _mm256_sub_epi64(_mm256_setzero_si256(), anchor);
            let flips = _mm256_and_si256(from_anchor, _mm256_and_si256(opponent, falling));

            let anchor = avx2.rising_anchor(mover, opponent, rising);
            let one = _mm256_set1_epi64x(1);
            let before_anchor = _mm256_sub_epi64(_mm256_max_epu64(anchor, one), one);
            avx2.or_masked(flips, rising, before_anchor)
        }
    }

    #[inline(always)]
    fn eight_flips(self, mover: Eight, opponent: Eight, squares: Eight) -> Eight {
        let (zero, one, top) = (self.splat(0), self.splat(1), self.splat(1 << 63));
        let mut flips = zero;
        for (first_ray, flippable) in FIRST_RAYS.into_iter().zip(FLIPPABLE) {
            let flippable = opponent & self.splat(flippable);

            let rising = self.splat(first_ray) << squares;
            let blockers = rising & !flippable;
            let anchor = blockers & (zero - blockers) & mover;
            flips = flips | (anchor.max(one) - one) & rising;

            let falling = self.splat(first_ray.reverse_bits()) >> (self.splat(63) - squares);
            let anchor = top >> (falling & !flippable).leading_zeros() & mover;
            flips = flips | (zero - anchor) & falling & flippable;
        }
        flips
    }

    #[inline(always)]
    fn eight_legal_squares(self, mover: Eight, opponent: Eight) -> Eight {
        let mut ends = self.splat(0);
        for (step, flippable) in STEPS.into_iter().zip(FLIPPABLE) {
            let (step, double_step) = (self.splat(step), self.splat(2 * step));
            let flippable = opponent & self.splat(flippable);
            let pairs = flippable & flippable << step;
            let (mut rising, mut falling) = (flippable & mover << step, flippable & mover >> step);
            rising = rising | flippable & rising << step;
            falling = falling | flippable & falling >> step;
            for _ in 0..2 {
                rising = rising | pairs & rising << double_step;
                falling = falling | pairs >> step & falling >> double_step;
            }
            ends = ends | rising << step | falling >> step;
        }
        ends & !(mover | opponent)
    }
}
