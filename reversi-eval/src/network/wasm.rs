//! The network with WebAssembly's simd128. It follows the plan of the portable code.

use std::{arch::wasm32::*, array, hint::black_box, mem::transmute};

use reversi_core::{Board, simd::Kernel};

use super::{
    access::{Access, AccessGroups},
    quantized::{CEILING, HIDDEN_SHIFT, IntegerHead, View, WIDTH},
};

const ZERO: v128 = u64x2(0, 0);

#[inline(always)]
pub(super) fn read_access<K: Kernel>(kernel: K, groups: &AccessGroups, board: &Board) -> Access {
    groups.read(
        kernel,
        board,
        #[inline(always)]
        |a, b| {
            // SAFETY: both types are 64 bytes of plain integers.
            let [a, b] = unsafe { transmute::<[Access; 2], [[v128; 2]; 2]>([a, b]) };
            let sum = [i16x8_add(a[0], b[0]), i16x8_add(a[1], b[1])];
            // SAFETY: both types are 32 bytes of plain integers.
            unsafe { transmute::<[v128; 2], Access>(sum) }
        },
    )
}

/// The two outputs.
#[inline(always)]
pub(super) fn forward<K: Kernel>(_: K, view: &View<'_>) -> [i32; 2] {
    run_head(view.head, pool(view))
}

/// A vector holds one block, and a quarter turn moves a row on by two. The browser's compiler
/// loads as early and adds as late as it may, so a quarter at a time keeps registers free.
#[inline(always)]
fn pool(view: &View<'_>) -> [v128; 2] {
    // SAFETY: both types are 32 bytes of plain integers.
    let biases = unsafe { transmute::<[[i16; 8]; 2], [v128; 2]>(*view.bias) };
    let mut pooled = [ZERO; 2];
    for quarter in [sum::<0>(view), sum::<1>(view), sum::<2>(view), sum::<3>(view)] {
        for (pairs, odds) in quarter {
            let sums = [u16x8_sub(pairs, u16x8_shl(odds, 8)), odds];
            for ((pooled, sum), bias) in pooled.iter_mut().zip(sums).zip(biases) {
                let sum = i16x8_add(sum, bias);
                let clipped = i16x8_min(i16x8_max(sum, ZERO), i16x8_splat(CEILING));
                *pooled = i16x8_add(*pooled, i16x8_mul(clipped, clipped));
            }
        }
    }
    pooled
}

/// The sums of the pairs of channels and of the odd ones, for two blocks.
#[inline(always)]
fn sum<const QUARTER: usize>(view: &View<'_>) -> [(v128, v128); 2] {
    let mut sums = [(ZERO, ZERO); 2];
    for rows in view.rows {
        for (index, (pairs, odds)) in sums.iter_mut().enumerate() {
            let part = |turn: usize| block(rows[turn], 2 * ((QUARTER + 4 - turn) % 4) + index);
            let bytes = u8x16_add(u8x16_add(part(0), part(1)), u8x16_add(part(2), part(3)));
            (*pairs, *odds) = (u16x8_add(*pairs, bytes), u16x8_add(*odds, u16x8_shr(bytes, 8)));
        }
    }
    sums
}

#[inline(always)]
fn block(row: &[u8; WIDTH], index: usize) -> v128 {
    // SAFETY: both types are 16 bytes of plain integers.
    unsafe { transmute::<[u8; 16], v128>(row.as_chunks().0[index]) }
}

#[inline(always)]
fn run_head(head: &IntegerHead, [evens, odds]: [v128; 2]) -> [i32; 2] {
    // SAFETY: each pair of types is the same number of bytes of plain integers.
    let (inputs, mut sums, outputs) = unsafe {
        let interleaved = [
            i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(evens, odds),
            i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(evens, odds),
        ];
        (
            transmute::<[v128; 2], [i32; 8]>(interleaved),
            transmute::<[i32; 32], [v128; 8]>(head.hidden_biases),
            transmute::<[[i16; 32]; 2], [[v128; 4]; 2]>(head.outputs),
        )
    };
    for (weights, pair) in black_box(&head.hidden[..]).iter().zip(inputs) {
        for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks().0) {
            // SAFETY: both types are 16 bytes of plain integers.
            let weights = unsafe { transmute::<[[i16; 2]; 4], v128>(weights) };
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(i32x4_splat(pair), weights));
        }
    }

    let sums = sums.map(|sum| i32x4_shr(sum, HIDDEN_SHIFT));
    let hidden: [_; 4] = array::from_fn(|part| {
        i16x8_max(i16x8_narrow_i32x4(sums[2 * part], sums[2 * part + 1]), ZERO)
    });
    array::from_fn(|output| {
        let products = hidden
            .into_iter()
            .zip(outputs[output])
            .map(|(units, weights)| i32x4_dot_i16x8(units, weights));
        // SAFETY: both types are 16 bytes of plain integers.
        let lanes =
            unsafe { transmute::<v128, [i32; 4]>(products.fold(ZERO, |a, b| i32x4_add(a, b))) };
        lanes.into_iter().fold(head.output_biases[output], i32::wrapping_add)
    })
}
