//! Eight words in one vector, with the operators of one word.

use core::{arch::x86_64::*, mem::transmute, ops};

use super::Avx512;
use crate::Bitboard;

/// Only an [`Avx512`] can make one, so it is a proof of the same instructions.
/// A shift by 64 or more gives zero.
#[derive(Clone, Copy)]
pub(super) struct Eight(__m512i);

impl Avx512 {
    #[inline(always)]
    pub(super) fn splat(self, word: u64) -> Eight {
        // SAFETY: `self` proves AVX-512 F.
        Eight(unsafe { _mm512_set1_epi64(word as i64) })
    }

    /// The bit numbers of the first eight squares. Spare lanes hold 64.
    #[inline(always)]
    pub(super) fn indices(self, squares: Bitboard) -> Eight {
        let numbers: [u8; 64] = core::array::from_fn(|index| index as u8);
        // SAFETY: `self` proves AVX-512 F and VBMI2, and both types are 64 bytes of plain integers.
        Eight(unsafe {
            let numbers = transmute::<[u8; 64], __m512i>(numbers);
            let packed = _mm512_mask_compress_epi8(_mm512_set1_epi8(64), squares.0, numbers);
            _mm512_cvtepu8_epi64(_mm512_castsi512_si128(packed))
        })
    }
}

impl Eight {
    #[inline(always)]
    pub(super) fn sets(self) -> [Bitboard; 8] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }.map(Bitboard)
    }

    #[inline(always)]
    pub(super) fn leading_zeros(self) -> Eight {
        // SAFETY: `self` proves AVX-512 CD.
        Eight(unsafe { _mm512_lzcnt_epi64(self.0) })
    }

    #[inline(always)]
    pub(super) fn max(self, other: Eight) -> Eight {
        // SAFETY: `self` proves AVX-512 F.
        Eight(unsafe { _mm512_max_epu64(self.0, other.0) })
    }
}

impl ops::Not for Eight {
    type Output = Eight;

    #[inline(always)]
    fn not(self) -> Eight {
        // SAFETY: `self` proves AVX-512 F.
        self ^ Eight(unsafe { _mm512_set1_epi64(-1) })
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $intrinsic:ident) => {
        impl ops::$trait for Eight {
            type Output = Eight;

            #[inline(always)]
            fn $method(self, other: Eight) -> Eight {
                // SAFETY: `self` proves AVX-512 F.
                Eight(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}

operator!(BitAnd bitand _mm512_and_si512);
operator!(BitOr bitor _mm512_or_si512);
operator!(BitXor bitxor _mm512_xor_si512);
operator!(Sub sub _mm512_sub_epi64);
operator!(Shl shl _mm512_sllv_epi64);
operator!(Shr shr _mm512_srlv_epi64);
