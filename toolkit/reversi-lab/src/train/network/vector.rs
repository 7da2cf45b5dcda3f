//! Arithmetic on short arrays, in shapes that the compiler turns into whole vectors.
//!
//! No sum is reordered or fused, so every code path gives the same bits.

use reversi_core::simd::Kernel;
use reversi_eval::training::Row;

/// Rows are fetched into the cache this many uses ahead.
pub(super) const LOOK_AHEAD: usize = 8;

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], factor: f32, values: &[f32; N]) {
    *sum = zip(sum, values, |sum, value| sum + factor * value);
}

#[inline(always)]
pub(super) fn zip<const N: usize>(
    a: &[f32; N],
    b: &[f32; N],
    combine: impl Fn(f32, f32) -> f32,
) -> [f32; N] {
    let (mut result, b) = (*a, *b);
    for index in 0..N {
        result[index] = combine(result[index], b[index]);
    }
    result
}

/// Sums in eight lanes first, since one long chain of additions could not be vectorised.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        add_scaled(&mut lanes, 1.0, &zip(a, b, |a, b| a * b));
    }
    lanes.iter().sum()
}

/// Unlike `f32::clamp`, this spends no instructions on NaN.
#[inline(always)]
pub(super) fn clip(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

#[inline(always)]
pub(super) fn prefetch<K: Kernel>(kernel: K, row: &Row) {
    for block in &row.0 {
        kernel.prefetch(block);
    }
}

/// Keeps the compiler from vectorising a loop across its rows, which takes gathers and scatters.
#[inline(always)]
pub(super) fn end_of_row() {
    std::hint::black_box(());
}
