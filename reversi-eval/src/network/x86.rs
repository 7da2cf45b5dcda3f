//! The network with AVX2 and AVX-512. Both follow the plan of the [`portable`] code.

use std::{arch::x86_64::*, mem::transmute};

use reversi_core::{
    Board,
    simd::{Backend, Kernel},
};

use super::{
    access::{Access, AccessGroups},
    portable,
    quantized::{CEILING, HIDDEN_SHIFT, IntegerHead, View, WIDTH},
};

#[inline(always)]
pub(super) fn read_access<K: Kernel>(kernel: K, groups: &AccessGroups, board: &Board) -> Access {
    if !matches!(kernel.backend(), Backend::Avx2 | Backend::Avx512) {
        return portable::read_access(kernel, groups, board);
    }
    groups.read(
        kernel,
        board,
        // SAFETY: the kernel proves AVX2, and both types are 32 bytes of plain integers.
        #[inline(always)]
        |a, b| unsafe {
            let [a, b] = transmute::<[Access; 2], [__m256i; 2]>([a, b]);
            transmute::<__m256i, Access>(_mm256_add_epi16(a, b))
        },
    )
}

/// The two outputs.
#[inline(always)]
pub(super) fn forward<K: Kernel>(kernel: K, view: &View<'_>) -> [i32; 2] {
    match kernel.backend() {
        // SAFETY: the kernel proves AVX2, and AVX-512 F and BW.
        Backend::Avx512 => unsafe { run_head(view.head, pool_avx512(view)) },
        // SAFETY: the kernel proves AVX2.
        Backend::Avx2 => unsafe { run_head(view.head, pool_avx2(view)) },
        _ => portable::forward(kernel, view),
    }
}

/// The pooled values of the even channels and of the odd ones, each still in two halves to add.
type Pooled = [__m256i; 2];

/// A vector holds a quarter of a row, so turning a row only renames registers.
#[inline]
#[target_feature(enable = "avx2")]
fn pool_avx2(view: &View<'_>) -> Pooled {
    let zero = _mm256_setzero_si256();
    let (mut pairs, mut odds) = ([zero; 4], [zero; 4]);
    for &rows in view.rows {
        let rows = quarters(rows);
        for quarter in 0..4 {
            let mut bytes = zero;
            for (turn, row) in rows.iter().enumerate() {
                bytes = _mm256_add_epi8(bytes, row[(quarter + 4 - turn) % 4]);
            }
            pairs[quarter] = _mm256_add_epi16(pairs[quarter], bytes);
            odds[quarter] = _mm256_add_epi16(odds[quarter], _mm256_srli_epi16::<8>(bytes));
        }
    }
    pool(view, pairs, odds)
}

/// A vector holds half of a row. The rows that are turned by one or three quarters are added up
/// first, and then turned together.
#[inline]
#[target_feature(enable = "avx2,avx512f,avx512bw")]
fn pool_avx512(view: &View<'_>) -> Pooled {
    let zero = _mm512_setzero_si512();
    let (mut pairs, mut odds) = ([zero; 2], [zero; 2]);
    for &rows in view.rows {
        let rows = halves(rows);
        let upright =
            [_mm512_add_epi8(rows[0][0], rows[2][1]), _mm512_add_epi8(rows[0][1], rows[2][0])];
        let sideways =
            [_mm512_add_epi8(rows[1][0], rows[3][1]), _mm512_add_epi8(rows[1][1], rows[3][0])];
        for half in 0..2 {
            let turned = _mm512_alignr_epi64::<4>(sideways[half], sideways[1 - half]);
            let bytes = _mm512_add_epi8(upright[half], turned);
            pairs[half] = _mm512_add_epi16(pairs[half], bytes);
            odds[half] = _mm512_add_epi16(odds[half], _mm512_srli_epi16::<8>(bytes));
        }
    }
    // SAFETY: all of these types are 256 bytes of plain integers.
    let [pairs, odds] = unsafe { transmute::<[[__m512i; 2]; 2], [[__m256i; 4]; 2]>([pairs, odds]) };
    pool(view, pairs, odds)
}

#[inline]
#[target_feature(enable = "avx2")]
fn pool(view: &View<'_>, pairs: [__m256i; 4], odds: [__m256i; 4]) -> Pooled {
    let (zero, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(CEILING));
    // SAFETY: both types are 32 bytes of plain integers.
    let [even, odd] = unsafe { transmute::<[[i16; 8]; 2], [__m128i; 2]>(*view.bias) };
    let biases = [_mm256_broadcastsi128_si256(even), _mm256_broadcastsi128_si256(odd)];
    let mut pooled = [zero; 2];
    for (pair, odd) in pairs.into_iter().zip(odds) {
        let even = _mm256_sub_epi16(pair, _mm256_slli_epi16::<8>(odd));
        for (index, sum) in [even, odd].into_iter().enumerate() {
            let sum = _mm256_add_epi16(sum, biases[index]);
            let clipped = _mm256_min_epi16(_mm256_max_epi16(sum, zero), ceiling);
            pooled[index] = _mm256_add_epi16(pooled[index], _mm256_mullo_epi16(clipped, clipped));
        }
    }
    pooled
}

#[inline]
#[target_feature(enable = "avx2")]
fn run_head(head: &IntegerHead, [even, odd]: Pooled) -> [i32; 2] {
    let fold = |v| _mm_add_epi16(_mm256_castsi256_si128(v), _mm256_extracti128_si256::<1>(v));
    let (even, odd) = (fold(even), fold(odd));
    let inputs = [_mm_unpacklo_epi16(even, odd), _mm_unpackhi_epi16(even, odd)];

    // SAFETY: each pair of types is plain integers of one size.
    let (inputs, mut sums, weights, outputs) = unsafe {
        (
            transmute::<[__m128i; 2], [i32; 8]>(inputs),
            transmute::<[i32; 32], [__m256i; 4]>(head.hidden_biases),
            transmute::<[[[i16; 2]; 32]; 8], [[__m256i; 4]; 8]>(head.hidden),
            transmute::<[[i16; 32]; 2], [[__m256i; 2]; 2]>(head.outputs),
        )
    };
    for (pair, weights) in inputs.into_iter().zip(&weights) {
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
    }

    let activate = |low, high| {
        let shift = |sum| _mm256_srai_epi32::<{ HIDDEN_SHIFT as i32 }>(sum);
        // Packing interleaves the halves of its two vectors, and the permutation undoes that.
        let packed =
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(shift(low), shift(high)));
        _mm256_max_epi16(packed, _mm256_setzero_si256())
    };
    let hidden = [activate(sums[0], sums[1]), activate(sums[2], sums[3])];
    let products = |[low, high]: [__m256i; 2]| {
        _mm256_add_epi32(_mm256_madd_epi16(hidden[0], low), _mm256_madd_epi16(hidden[1], high))
    };
    let both = _mm256_hadd_epi32(products(outputs[0]), products(outputs[1]));
    let both = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
    let both = _mm_hadd_epi32(both, both);
    let [value, volatility] = head.output_biases;
    [
        value.wrapping_add(_mm_cvtsi128_si32(both)),
        volatility.wrapping_add(_mm_extract_epi32::<1>(both)),
    ]
}

#[inline(always)]
fn quarters([a, b, c, d]: [&[u8; WIDTH]; 4]) -> [[__m256i; 4]; 4] {
    // SAFETY: both types are 512 bytes of plain integers.
    unsafe { transmute([*a, *b, *c, *d]) }
}

#[inline(always)]
fn halves([a, b, c, d]: [&[u8; WIDTH]; 4]) -> [[__m512i; 2]; 4] {
    // SAFETY: both types are 512 bytes of plain integers.
    unsafe { transmute([*a, *b, *c, *d]) }
}
