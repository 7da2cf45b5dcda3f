//! The weights as integers, laid out for the vector code.

use std::array;

use arrayvec::ArrayVec;
use reversi_core::{Board, simd::Kernel};

use super::{
    CHANNELS, HIDDEN, Head, Layout, MOST_INPUTS, Row, Weights,
    memory::{self, Memory},
    weights::HEADS,
};
use crate::correction;

pub(super) const WIDTH: usize = 8 * CHANNELS;
/// A row as a file has it, in steps of [`Row::STEP`].
pub(super) type Steps = [i8; WIDTH];

/// Rows are stored this much too high. That makes every byte positive, so the vector code can
/// add four rows in lanes of any width without a carry from one byte to the next.
const ZERO: u8 = 32;
const LIMIT: i8 = (Row::LIMIT / Row::STEP) as i8;
pub(super) const CEILING: i16 = (Row::CEILING / Row::STEP) as i16;

/// These are the bits after the point in a head's inputs, weights and hidden units.
const INPUT_BITS: u32 = 13;
const WEIGHT_BITS: u32 = 9;
const HIDDEN_BITS: u32 = 9;
pub(super) const HIDDEN_SHIFT: u32 = INPUT_BITS + WEIGHT_BITS - HIDDEN_BITS;
const WEIGHT_ONE: f32 = (1 << WEIGHT_BITS) as f32;
const OUTPUT_ONE: i32 = 1 << (HIDDEN_BITS + WEIGHT_BITS);

/// Any 16-bit configuration stays within this many rows, so the compiler drops the checks.
const REACH: usize = 1 << 16;

/// The rows that a board picks, for each quartet and after each turn.
pub(super) type Picked<'a> = ArrayVec<[&'a [u8; WIDTH]; 4], { MOST_INPUTS / 4 }>;

/// The even channels stand apart from the odd ones, as the vector code sums them.
pub(super) type Bias = [[i16; CHANNELS / 2]; 2];

pub(super) struct Quantized {
    pub(super) layout: Layout,
    /// This has a row for each slot, even that of a mirror image, and then [`REACH`] unused ones.
    rows: Memory,
    /// These are indexed by empty squares, and take back what [`ZERO`] adds to the sum.
    biases: [Bias; 65],
    heads: Vec<IntegerHead>,
}

#[repr(C, align(64))]
pub(super) struct IntegerHead {
    /// The weights of two neighbouring channels stand together, as multiply-add takes them.
    pub(super) hidden: [[[i16; 2]; HIDDEN]; CHANNELS / 2],
    pub(super) hidden_biases: [i32; HIDDEN],
    pub(super) outputs: [[i16; HIDDEN]; 2],
    pub(super) output_biases: [i32; 2],
}

/// The weights that one board needs.
pub(super) struct View<'a> {
    pub(super) rows: &'a [[&'a [u8; WIDTH]; 4]],
    pub(super) bias: &'a Bias,
    pub(super) head: &'a IntegerHead,
}

impl Quantized {
    /// The number of values in [`dense`](Quantized::dense).
    pub(super) const DENSE_LEN: usize =
        65 * CHANNELS + HEADS * size_of::<Head>() / size_of::<f32>();

    /// Lays out what [`stored_rows`](Quantized::stored_rows) and [`dense`](Quantized::dense) give.
    pub(super) fn new(
        layout: Layout,
        stored_row: impl Fn(usize) -> Steps,
        dense: &[i16],
    ) -> Quantized {
        let mut rows = memory::zeroed((layout.slots().len() + REACH) * WIDTH);
        for (slot, input) in rows.as_chunks_mut::<WIDTH>().0.iter_mut().zip(layout.slots()) {
            let mut stored = [0; WIDTH];
            for (byte, steps) in stored.iter_mut().zip(stored_row(input.row())) {
                *byte = ZERO.wrapping_add_signed(steps.clamp(-LIMIT, LIMIT));
            }
            for (index, block) in slot.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
                *block = stored.as_chunks().0[input.block(index)];
            }
        }

        let (biases, heads) = dense.split_at(65 * CHANNELS);
        let bias = |empties: usize| {
            let channel =
                |channel: usize| biases[empties * CHANNELS + channel].wrapping_sub(excess(&layout));
            [0, 1].map(|odd| array::from_fn(|pair| channel(2 * pair + odd)))
        };
        let heads = heads.chunks(heads.len() / HEADS).map(IntegerHead::new);
        Quantized { rows, biases: array::from_fn(bias), heads: heads.collect(), layout }
    }

    pub(super) fn round(weights: &Weights) -> Quantized {
        let (layout, mut weights) = (Layout::new(weights.shapes()), weights.clone());
        layout.symmetrize(&mut weights);
        let row = |row: usize| {
            let floats = weights.rows()[row].0.as_flattened();
            array::from_fn(|index| (floats[index] / Row::STEP).round_ties_even() as i8)
        };
        let biases = weights.biases().as_flattened().iter().map(|bias| bias / Row::STEP);
        let heads = weights.heads().iter().flat_map(Head::iter);
        let heads = heads.map(|weight| weight.clamp(-Head::LIMIT, Head::LIMIT) * WEIGHT_ONE);
        let dense = biases.chain(heads).map(|value| value.round_ties_even() as i16);
        Quantized::new(layout, row, &Vec::from_iter(dense))
    }

    pub(super) fn to_floats(&self) -> Weights {
        let mut weights = Weights::zero(&self.layout.shapes);
        for (row, stored) in weights.rows.iter_mut().zip(self.stored_rows()) {
            row.0
                .as_flattened_mut()
                .copy_from_slice(&stored.map(|steps| f32::from(steps) * Row::STEP));
        }
        let mut dense = self.dense().map(f32::from);
        for (bias, steps) in weights.biases.as_flattened_mut().iter_mut().zip(&mut dense) {
            *bias = steps * Row::STEP;
        }
        for (weight, value) in weights.heads.iter_mut().flat_map(Head::iter_mut).zip(dense) {
            *weight = value / WEIGHT_ONE;
        }
        weights
    }

    /// The rows without their mirror images.
    pub(super) fn stored_rows(&self) -> impl Iterator<Item = Steps> {
        let slots = self.table().iter().zip(self.layout.slots());
        let originals = slots.filter(|(_, input)| !input.is_mirrored());
        originals.map(|(row, _)| row.map(|byte| byte.wrapping_sub(ZERO) as i8))
    }

    /// The biases of the first layer, and then the weights of each head in the order of [`Head::iter`].
    pub(super) fn dense(&self) -> impl Iterator<Item = i16> {
        let in_order =
            |bias: Bias| (0..CHANNELS).map(move |channel| bias[channel % 2][channel / 2]);
        let biases = self
            .biases
            .into_iter()
            .flat_map(in_order)
            .map(|bias| bias.wrapping_add(excess(&self.layout)));
        biases.chain(self.heads.iter().flat_map(IntegerHead::weights))
    }

    /// Adds the rows of some quartets, and sends for them, since most are far from the CPU.
    /// A row takes two cache lines.
    #[inline(always)]
    pub(super) fn pick<'a>(
        &'a self,
        kernel: impl Kernel,
        offsets: &[usize],
        lanes: &[u16],
        picked: &mut Picked<'a>,
    ) {
        for (&offset, &[a, b, c, d]) in offsets.iter().zip(lanes.as_chunks().0) {
            let table = &self.table()[offset..][..REACH];
            let row = |configuration: u16| &table[usize::from(configuration)];
            let rows = [row(a), row(b), row(c), row(d)];
            for row in rows {
                kernel.prefetch(row);
                kernel.prefetch(&row[WIDTH / 2]);
            }
            picked.push(rows);
        }
    }

    #[inline(always)]
    pub(super) fn view<'a>(&'a self, rows: &'a Picked<'a>, board: &Board) -> View<'a> {
        let empties = board.empties().count();
        View { rows, bias: &self.biases[empties as usize], head: &self.heads[Head::index(empties)] }
    }

    #[inline(always)]
    fn table(&self) -> &[[u8; WIDTH]] {
        self.rows.as_chunks().0
    }
}

/// What [`ZERO`] adds to the sum of the rows.
fn excess(layout: &Layout) -> i16 {
    layout.inputs() as i16 * i16::from(ZERO)
}

impl IntegerHead {
    fn new(weights: &[i16]) -> IntegerHead {
        let (layers, output_biases) = weights.as_chunks::<HIDDEN>();
        let pair =
            |pair: usize| array::from_fn(|unit| [0, 1].map(|odd| layers[2 * pair + odd][unit]));
        IntegerHead {
            hidden: array::from_fn(pair),
            hidden_biases: layers[CHANNELS].map(|bias| i32::from(bias) << INPUT_BITS),
            outputs: [layers[CHANNELS + 1], layers[CHANNELS + 2]],
            output_biases: array::from_fn(|output| i32::from(output_biases[output]) << HIDDEN_BITS),
        }
    }

    fn weights(&self) -> impl Iterator<Item = i16> {
        (0..CHANNELS)
            .flat_map(|channel| self.hidden[channel / 2].map(|pair| pair[channel % 2]))
            .chain(self.hidden_biases.map(|bias| (bias >> INPUT_BITS) as i16))
            .chain(self.outputs.into_iter().flatten())
            .chain(self.output_biases.map(|bias| (bias >> HIDDEN_BITS) as i16))
    }
}

/// The first output in the scale of [`correction::PER_DISC`].
#[inline(always)]
pub(super) fn to_value(output: i32) -> i32 {
    output / (OUTPUT_ONE / (Head::DISCS as i32 * i32::from(correction::PER_DISC)))
}

#[inline(always)]
pub(super) fn to_volatility(output: i32) -> f32 {
    1.0 + output as f32 / OUTPUT_ONE as f32
}
