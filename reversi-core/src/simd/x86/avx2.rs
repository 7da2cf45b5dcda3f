//! The AVX2 kernel, with one axis of the board in each 64-bit lane.

use core::arch::x86_64::*;

use super::{Avx2, lanes};
use crate::{
    Bitboard, Board, Square,
    bitboard::{COLUMN_A, COLUMN_H},
    simd::{
        Backend, Kernel,
        rays::{FLIPPABLE, RAYS, STEPS},
    },
    stability,
};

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
        self.ends_of_runs(self.splat(board.mover()), self.splat(board.opponent())) & board.empties()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        self.union(self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn flips_and_replies(self, board: Board, square: Square) -> (Bitboard, Bitboard) {
        self.with_replies(board, square, self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn quick_stable_discs(self, board: Board) -> Bitboard {
        let on_edges = stability::stable_on_edges(board.mover().0, board.opponent().0);
        let inner = self.splat(board.mover() & !Bitboard::EDGES);
        let open = self.lines_through(board.empties());
        // SAFETY: `self` proves AVX2.
        self.first(unsafe {
            let on_full_lines = _mm256_andnot_si256(self.spread(open), inner);
            let mut stable = _mm256_or_si256(self.splat(Bitboard(on_edges)), on_full_lines);
            for _ in 0..stability::QUICK_ROUNDS {
                let step = lanes(STEPS);
                let held = _mm256_or_si256(
                    _mm256_sllv_epi64(stable, step),
                    _mm256_srlv_epi64(stable, step),
                );
                let loose = self.spread(_mm256_andnot_si256(held, open));
                stable = _mm256_or_si256(stable, _mm256_andnot_si256(loose, inner));
            }
            stable
        })
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>((&raw const *value).cast()) }
    }
}

impl Avx2 {
    /// The squares just past a run of opposing discs that starts at a disc of the mover.
    #[inline(always)]
    fn ends_of_runs(self, mover: __m256i, opponent: __m256i) -> Bitboard {
        // SAFETY: `self` proves AVX2.
        self.union(unsafe {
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
        })
    }

    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: Square) -> __m256i {
        let (mover, opponent) = (self.splat(board.mover()), self.splat(board.opponent()));
        let rays = &RAYS[square.index()];
        let (rising, falling) = (lanes(rays.rising), lanes(rays.falling));
        // SAFETY: `self` proves AVX2.
        unsafe {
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
        }
    }

    /// The next board is made in the vectors, since the way out of them and back is slow.
    #[inline(always)]
    pub(super) fn with_replies(
        self,
        board: Board,
        square: Square,
        flips_by_axis: __m256i,
    ) -> (Bitboard, Bitboard) {
        let flips = self.spread(flips_by_axis);
        let (mover, opponent) = (self.splat(board.mover() | square), self.splat(board.opponent()));
        // SAFETY: `self` proves AVX2.
        let ends = unsafe {
            self.ends_of_runs(_mm256_xor_si256(opponent, flips), _mm256_xor_si256(mover, flips))
        };
        (self.first(flips), ends & board.empties() & !Bitboard::from(square))
    }

    /// On each axis, the whole lines that hold one of the squares.
    #[inline(always)]
    fn lines_through(self, squares: Bitboard) -> __m256i {
        let (mut up, mut down, mut step) = (self.splat(squares), self.splat(squares), lanes(STEPS));
        // A step must not land in the column at the far side of the board.
        let mut up_reach = lanes([!COLUMN_A, !COLUMN_H, !0, !COLUMN_A]);
        let mut down_reach = lanes([!COLUMN_H, !COLUMN_A, !0, !COLUMN_H]);
        // SAFETY: `self` proves AVX2.
        unsafe {
            for _ in 0..3 {
                up = self.or_masked(up, up_reach, _mm256_sllv_epi64(up, step));
                down = self.or_masked(down, down_reach, _mm256_srlv_epi64(down, step));
                up_reach = _mm256_and_si256(up_reach, _mm256_sllv_epi64(up_reach, step));
                down_reach = _mm256_and_si256(down_reach, _mm256_srlv_epi64(down_reach, step));
                step = _mm256_add_epi64(step, step);
            }
            _mm256_or_si256(up, down)
        }
    }

    #[inline(always)]
    pub(super) fn splat(self, set: Bitboard) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi64x(set.0 as i64) }
    }

    /// Computes `base | mask & added`.
    #[inline(always)]
    pub(super) fn or_masked(self, base: __m256i, mask: __m256i, added: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(base, _mm256_and_si256(mask, added)) }
    }

    /// The lowest square of each ray without an opposing disc, if the mover holds it.
    #[inline(always)]
    pub(super) fn rising_anchor(self, mover: __m256i, opponent: __m256i, rays: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let blockers = _mm256_andnot_si256(opponent, rays);
            let negated = _mm256_sub_epi64(_mm256_setzero_si256(), blockers);
            _mm256_and_si256(_mm256_and_si256(blockers, mover), negated)
        }
    }

    /// The union of the four lanes.
    #[inline(always)]
    pub(super) fn union(self, sets: __m256i) -> Bitboard {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let halves =
                _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
            Bitboard(
                _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
            )
        }
    }

    /// The union of the four lanes, in each of them.
    #[inline(always)]
    fn spread(self, sets: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let pairs = _mm256_or_si256(sets, _mm256_shuffle_epi32::<0b01_00_11_10>(sets));
            _mm256_or_si256(pairs, _mm256_permute2x128_si256::<1>(pairs, pairs))
        }
    }

    #[inline(always)]
    fn first(self, sets: __m256i) -> Bitboard {
        // SAFETY: `self` proves AVX2.
        Bitboard(unsafe { _mm256_extract_epi64::<0>(sets) } as u64)
    }
}
