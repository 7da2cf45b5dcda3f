//! The network in plain integer code, which the vector versions match bit for bit.
//!
//! Widening bytes is slow, so pairs of them are summed as 16-bit lanes. The odd channels are
//! also summed on their own, and taking those away leaves the even ones.
//!
//! Each inner loop runs over whole arrays, and the compiler vectorises it as well as it
//! can. Each `black_box` keeps it from vectorising the loop around that one instead.

use std::hint;

use reversi_core::{Board, simd::Kernel};

use super::{
    CHANNELS, HIDDEN,
    access::{Access, AccessGroups},
    quantized::{Bias, CEILING, HIDDEN_SHIFT, IntegerHead, View, WIDTH},
};

/// A block has this many pairs of channels.
const PAIRS: usize = CHANNELS / 2;
/// A quarter turn moves the weights of a row on by this many pairs.
const QUARTER: usize = 2 * PAIRS;

#[inline(always)]
pub(super) fn read_access<K: Kernel>(kernel: K, groups: &AccessGroups, board: &Board) -> Access {
    groups.read(
        kernel,
        board,
        #[inline(always)]
        |mut sum, other| {
            for (lane, other) in sum.0.iter_mut().zip(other.0) {
                *lane = lane.wrapping_add(other);
            }
            hint::black_box(sum)
        },
    )
}

/// The two outputs.
#[inline(always)]
pub(super) fn forward<K: Kernel>(_: K, view: &View<'_>) -> [i32; 2] {
    let mut sum = Sum { pairs: [[0; QUARTER]; 4], odds: [[0; QUARTER]; 4] };
    for &rows in view.rows {
        sum.add(rows);
    }
    run_head(view.head, sum.pool(view.bias))
}

/// The sum of the rows, with two channels in each lane, and the odd channels again on their own.
struct Sum {
    pairs: [[u16; QUARTER]; 4],
    odds: [[u16; QUARTER]; 4],
}

impl Sum {
    #[inline(always)]
    fn add(&mut self, rows: [&[u8; WIDTH]; 4]) {
        for quarter in 0..4 {
            let mut bytes = [0u16; QUARTER];
            for (turn, row) in rows.iter().enumerate() {
                let part = &row.as_chunks().0[(quarter + 4 - turn) % 4 * QUARTER..][..QUARTER];
                for lane in 0..QUARTER {
                    bytes[lane] = bytes[lane].wrapping_add(u16::from_le_bytes(part[lane]));
                }
            }
            for (lane, bytes) in bytes.into_iter().enumerate() {
                self.pairs[quarter][lane] = self.pairs[quarter][lane].wrapping_add(bytes);
                self.odds[quarter][lane] = self.odds[quarter][lane].wrapping_add(bytes >> 8);
            }
        }
    }

    /// The pooled values of the even channels, and those of the odd ones.
    #[inline(always)]
    fn pool(&self, bias: &Bias) -> [[i16; PAIRS]; 2] {
        let activate =
            |sum: u16, bias: i16| (sum as i16).wrapping_add(bias).clamp(0, CEILING).wrapping_pow(2);
        let [pairs, odds] =
            [&self.pairs, &self.odds].map(|sums| sums.as_flattened().as_chunks::<PAIRS>().0);
        let mut pooled = [[0i16; PAIRS]; 2];
        for (pairs, odds) in pairs.iter().zip(odds) {
            for lane in 0..PAIRS {
                let even = pairs[lane].wrapping_sub(odds[lane] << 8);
                pooled[0][lane] = pooled[0][lane].wrapping_add(activate(even, bias[0][lane]));
                pooled[1][lane] = pooled[1][lane].wrapping_add(activate(odds[lane], bias[1][lane]));
            }
            hint::black_box(&mut pooled);
        }
        pooled
    }
}

/// Sums wrap, as they do in vector registers. Only weights that no trainer makes can cause that.
#[inline(always)]
fn run_head(head: &IntegerHead, [evens, odds]: [[i16; PAIRS]; 2]) -> [i32; 2] {
    let product = |a: i16, b: i16| i32::from(a) * i32::from(b);

    let mut sums = head.hidden_biases;
    for ((weights, even), odd) in head.hidden.iter().zip(evens).zip(odds) {
        for (sum, &[of_even, of_odd]) in sums.iter_mut().zip(weights) {
            *sum = sum.wrapping_add(product(even, of_even).wrapping_add(product(odd, of_odd)));
        }
        hint::black_box(&mut sums);
    }
    let mut hidden = [0; HIDDEN];
    for (unit, sum) in hidden.iter_mut().zip(sums) {
        *unit = (sum >> HIDDEN_SHIFT).clamp(0, i16::MAX.into()) as i16;
    }

    let mut outputs = head.output_biases;
    for (output, weights) in outputs.iter_mut().zip(&head.outputs) {
        for (&unit, &weight) in hint::black_box(&hidden).iter().zip(weights) {
            *output = output.wrapping_add(product(unit, weight));
        }
    }
    outputs
}
