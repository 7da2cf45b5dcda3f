//! The network with NEON. It follows the plan of the [`portable`] code.
//!
//! # Safety
//!
//! This module is only compiled for CPUs that have NEON.

use std::{arch::aarch64::*, mem::transmute};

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
    if kernel.backend() != Backend::Neon {
        return portable::read_access(kernel, groups, board);
    }
    groups.read(
        kernel,
        board,
        // SAFETY: the target has NEON, and both types are 32 bytes of plain integers.
        #[inline(always)]
        |a, b| unsafe {
            let [a, b] = transmute::<[Access; 2], [[uint16x8_t; 2]; 2]>([a, b]);
            transmute::<[uint16x8_t; 2], Access>([vaddq_u16(a[0], b[0]), vaddq_u16(a[1], b[1])])
        },
    )
}

/// The two outputs.
#[inline(always)]
pub(super) fn forward<K: Kernel>(kernel: K, view: &View<'_>) -> [i32; 2] {
    match kernel.backend() {
        // SAFETY: the target has NEON.
        Backend::Neon => unsafe { run_head(view.head, pool(view)) },
        _ => portable::forward(kernel, view),
    }
}

/// The pooled values of the even channels and of the odd ones.
/// Two vectors hold a quarter of a row, so turning a row only renames registers.
#[inline]
#[target_feature(enable = "neon")]
fn pool(view: &View<'_>) -> [int16x8_t; 2] {
    let (mut pairs, mut odds) = ([vdupq_n_u16(0); 8], [vdupq_n_u16(0); 8]);
    for &rows in view.rows {
        let [first, others @ ..] = rows;
        let mut bytes = eighths(first);
        for (turn, row) in (1..).zip(others) {
            for (eighth, part) in eighths(row).into_iter().enumerate() {
                let sum = &mut bytes[(eighth + 2 * turn) % 8];
                *sum = vaddq_u8(*sum, part);
            }
        }
        for eighth in 0..8 {
            let bytes = vreinterpretq_u16_u8(bytes[eighth]);
            pairs[eighth] = vaddq_u16(pairs[eighth], bytes);
            odds[eighth] = vsraq_n_u16::<8>(odds[eighth], bytes);
        }
    }

    let (zero, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(CEILING));
    // SAFETY: both types are 32 bytes of plain integers.
    let biases = unsafe { transmute::<[[i16; 8]; 2], [int16x8_t; 2]>(*view.bias) };
    let mut pooled = [zero; 2];
    for (pair, odd) in pairs.into_iter().zip(odds) {
        let even = vsubq_u16(pair, vshlq_n_u16::<8>(odd));
        for (index, sum) in [even, odd].into_iter().enumerate() {
            let sum = vaddq_s16(vreinterpretq_s16_u16(sum), biases[index]);
            let clipped = vminq_s16(vmaxq_s16(sum, zero), ceiling);
            pooled[index] = vmlaq_s16(pooled[index], clipped, clipped);
        }
    }
    pooled
}

#[inline]
#[target_feature(enable = "neon")]
fn run_head(head: &IntegerHead, pooled: [int16x8_t; 2]) -> [i32; 2] {
    // SAFETY: each pair of types is plain integers of one size.
    let ([evens, odds], mut sums, outputs) = unsafe {
        (
            transmute::<[int16x8_t; 2], [[i16; 8]; 2]>(pooled),
            transmute::<[i32; 32], [[int32x4_t; 2]; 4]>(head.hidden_biases),
            transmute::<[[i16; 32]; 2], [[int16x8_t; 4]; 2]>(head.outputs),
        )
    };
    for ((weights, even), odd) in head.hidden.iter().zip(evens).zip(odds) {
        for ([low, high], weights) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
            // SAFETY: this reads the 16 numbers of `weights`, and parts the even ones from the odd.
            let weights = unsafe { vld2q_s16(weights.as_ptr().cast()) };
            for (weights, input) in [(weights.0, even), (weights.1, odd)] {
                *low = vmlal_n_s16(*low, vget_low_s16(weights), input);
                *high = vmlal_high_n_s16(*high, weights, input);
            }
        }
    }

    let mut totals = [vdupq_n_s32(0); 2];
    for (part, [low, high]) in sums.into_iter().enumerate() {
        const SHIFT: i32 = HIDDEN_SHIFT as i32;
        let narrowed = vqshrn_high_n_s32::<SHIFT>(vqshrn_n_s32::<SHIFT>(low), high);
        let hidden = vmaxq_s16(narrowed, vdupq_n_s16(0));
        for (total, weights) in totals.iter_mut().zip(&outputs) {
            *total = vmlal_s16(*total, vget_low_s16(hidden), vget_low_s16(weights[part]));
            *total = vmlal_high_s16(*total, hidden, weights[part]);
        }
    }
    let [value, volatility] = head.output_biases;
    [value.wrapping_add(vaddvq_s32(totals[0])), volatility.wrapping_add(vaddvq_s32(totals[1]))]
}

#[inline(always)]
fn eighths(row: &[u8; WIDTH]) -> [uint8x16_t; 8] {
    // SAFETY: both types are 128 bytes of plain integers.
    unsafe { transmute(*row) }
}
