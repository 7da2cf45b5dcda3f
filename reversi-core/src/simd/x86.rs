//! The AVX2 and AVX-512 kernels, with one axis of the board in each 64-bit lane.
//!
//! # Safety
//!
//! The intrinsics here touch no memory, so their only demand is that the CPU
//! has their instructions. A token can only come from its `detect`, which makes
//! holding one the proof.

use core::{
    arch::x86_64::*,
    mem::transmute,
    sync::atomic::{AtomicU8, Ordering},
};

use super::{
    Backend, Kernel,
    rays::{FLIPPABLE, RAYS, STEPS},
    sealed::Sealed,
};
use crate::{Bitboard, Board, Square};

/// Defines a token, with detection and code generation drawn from one list of features.
macro_rules! token {
    ($name:ident: $($feature:tt)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) struct $name(());

        impl $name {
            #[inline]
            pub(super) fn detect() -> Option<$name> {
                static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);

                #[cold]
                fn ask_cpu() -> bool {
                    #[cfg(feature = "std")]
                    let present = $(std::is_x86_feature_detected!($feature))&&*;
                    #[cfg(not(feature = "std"))]
                    let present = cfg!(all($(target_feature = $feature),*));
                    ANSWER.store(if present { PRESENT } else { ABSENT }, Ordering::Relaxed);
                    present
                }

                let answer = ANSWER.load(Ordering::Relaxed);
                (answer == PRESENT || (answer == UNKNOWN && ask_cpu())).then_some($name(()))
            }

            #[inline(always)]
            fn with_features<R>(self, body: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                #[inline(never)]
                fn frame<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }

                // SAFETY: `self` proves that every feature in the list was detected.
                unsafe { frame(body) }
            }
        }

        impl Sealed for $name {}
    };
}

const UNKNOWN: u8 = 0;
const ABSENT: u8 = 1;
const PRESENT: u8 = 2;

token!(Avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
token!(Avx512: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt" "avx512f" "avx512cd" "avx512vl" "avx512bw" "avx512dq");

impl Kernel for Avx2 {
    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::Avx2
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.with_features(body)
    }

    #[inline(always)]
    fn legal_squares(self, board: Board) -> Bitboard {
        let (mover, opponent) = (self.splat(board.mover()), self.splat(board.opponent()));
        // SAFETY: `self` proves AVX2.
        let reached = unsafe {
            let step = lanes(STEPS);
            let double_step = _mm256_add_epi64(step, step);
            let flippable = _mm256_and_si256(opponent, lanes(FLIPPABLE));
            let rising_pairs = _mm256_and_si256(flippable, _mm256_sllv_epi64(flippable, step));
            let falling_pairs = _mm256_srlv_epi64(rising_pairs, step);

            let mut rising = _mm256_and_si256(flippable, _mm256_sllv_epi64(mover, step));
            let mut falling = _mm256_and_si256(flippable, _mm256_srlv_epi64(mover, step));
            rising = self.or_masked(rising, flippable, _mm256_sllv_epi64(rising, step));
            falling = self.or_masked(falling, flippable, _mm256_srlv_epi64(falling, step));
            for _ in 0..2 {
                rising =
                    self.or_masked(rising, rising_pairs, _mm256_sllv_epi64(rising, double_step));
                falling =
                    self.or_masked(falling, falling_pairs, _mm256_srlv_epi64(falling, double_step));
            }
            _mm256_or_si256(_mm256_sllv_epi64(rising, step), _mm256_srlv_epi64(falling, step))
        };
        self.union(reached) & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (self.splat(board.mover()), self.splat(board.opponent()));
        let rays = &RAYS[square.index()];
        let (rising, falling) = (lanes(rays.rising), lanes(rays.falling));
        // SAFETY: `self` proves AVX2.
        self.union(unsafe {
            // With no vector count of leading zeros, smear the blockers down the ray.
            let blockers = _mm256_andnot_si256(opponent, falling);
            let (mut blocked, mut step) = (blockers, lanes(STEPS));
            for _ in 0..3 {
                blocked = _mm256_or_si256(blocked, _mm256_srlv_epi64(blocked, step));
                step = _mm256_add_epi64(step, step);
            }
            // The nearest blocker is the highest, so it is a disc if the discs outweigh the gaps.
            let discs = _mm256_and_si256(mover, falling);
            let anchored = _mm256_cmpgt_epi64(discs, _mm256_xor_si256(blockers, discs));
            let flips = _mm256_and_si256(_mm256_andnot_si256(blocked, falling), anchored);

            let anchor = self.rising_anchor(mover, opponent, rising);
            let unanchored = _mm256_cmpeq_epi64(anchor, _mm256_setzero_si256());
            let before_anchor = _mm256_add_epi64(anchor, _mm256_set1_epi64x(-1));
            self.or_masked(flips, _mm256_andnot_si256(unanchored, rising), before_anchor)
        })
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>((&raw const *value).cast()) }
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::Avx512
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.with_features(body)
    }

    /// The compiler fuses the AVX2 code's logic into three-input instructions.
    #[inline(always)]
    fn legal_squares(self, board: Board) -> Bitboard {
        self.avx2().legal_squares(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let avx2 = self.avx2();
        let (mover, opponent) = (avx2.splat(board.mover()), avx2.splat(board.opponent()));
        let rays = &RAYS[square.index()];
        let (rising, falling) = (lanes(rays.rising), lanes(rays.falling));
        // SAFETY: `self` proves AVX2 and AVX-512 F, CD and VL.
        avx2.union(unsafe {
            let distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, falling));
            let blocker = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), distance);
            let anchor = _mm256_and_si256(blocker, mover);
            let from_anchor = _mm256_sub_epi64(_mm256_setzero_si256(), anchor);
            let flips = _mm256_and_si256(from_anchor, _mm256_and_si256(opponent, falling));

            let anchor = avx2.rising_anchor(mover, opponent, rising);
            let one = _mm256_set1_epi64x(1);
            let before_anchor = _mm256_sub_epi64(_mm256_max_epu64(anchor, one), one);
            avx2.or_masked(flips, rising, before_anchor)
        })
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
}

impl Avx2 {
    #[inline(always)]
    fn splat(self, set: Bitboard) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi64x(set.0 as i64) }
    }

    /// Computes `base | mask & added`.
    #[inline(always)]
    fn or_masked(self, base: __m256i, mask: __m256i, added: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(base, _mm256_and_si256(mask, added)) }
    }

    /// The lowest square of each ray without an opposing disc, if the mover holds it.
    #[inline(always)]
    fn rising_anchor(self, mover: __m256i, opponent: __m256i, rays: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let blockers = _mm256_andnot_si256(opponent, rays);
            let negated = _mm256_sub_epi64(_mm256_setzero_si256(), blockers);
            _mm256_and_si256(_mm256_and_si256(blockers, mover), negated)
        }
    }

    /// The union of the four lanes.
    #[inline(always)]
    fn union(self, sets: __m256i) -> Bitboard {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let halves =
                _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
            Bitboard(
                _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
            )
        }
    }
}

#[inline(always)]
const fn lanes(values: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { transmute(values) }
}
