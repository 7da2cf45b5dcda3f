//! The weights as integers, laid out for the vector code.

use std::array;

use reversi_core::{Board, simd::Kernel};

use super::{
    CHANNELS, HIDDEN, Head, INPUTS, Layout, Row, Weights,
    access::{self, Access},
    memory::{self, Memory},
    shapes::{DISC_SHAPES, OFFSETS, SLOTS},
    weights::HEADS,
};
use crate::{configurations::Configurations, correction};

pub(super) const WIDTH: usize = 8 * CHANNELS;
/// A row as a file has it, in steps of [`Row::STEP`].
pub(super) type Steps = [i8; WIDTH];

/// Rows are stored this much too high. That makes every byte positive, so the vector code can
/// add four rows in lanes of any width without a carry from one byte to the next.
const ZERO: u8 = 32;
const EXCESS: i16 = INPUTS as i16 * ZERO as i16;
const LIMIT: i8 = (Row::LIMIT / Row::STEP) as i8;
pub(super) const CEILING: i16 = (Row::CEILING / Row::STEP) as i16;

/// These are the bits after the point in a head's inputs, weights and hidden units.
const INPUT_BITS: u32 = 13;
const WEIGHT_BITS: u32 = 9;
const HIDDEN_BITS: u32 = 9;
pub(super) const HIDDEN_SHIFT: u32 = INPUT_BITS + WEIGHT_BITS - HIDDEN_BITS;
const WEIGHT_ONE: f32 = (1 << WEIGHT_BITS) as f32;
const OUTPUT_ONE: i32 = 1 << (HIDDEN_BITS + WEIGHT_BITS);

/// The padding lets any 16-bit configuration stay in bounds, so the compiler drops the checks.
type AllRows = [[u8; WIDTH]; SLOTS + (1 << 16)];

/// The even channels stand apart from the odd ones, as the vector code sums them.
pub(super) type Bias = [[i16; CHANNELS / 2]; 2];

pub(super) struct Quantized {
    /// This holds a [`AllRows`], in which mirror images have rows of their own.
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
    table: &'a AllRows,
    discs: &'a Configurations,
    access: &'a Access,
    pub(super) bias: &'a Bias,
    pub(super) head: &'a IntegerHead,
}

impl View<'_> {
    /// The row that a shape picks after each turn.
    #[inline(always)]
    pub(super) fn rows(&self, shape: usize) -> [&[u8; WIDTH]; 4] {
        [self.row(shape, 0), self.row(shape, 1), self.row(shape, 2), self.row(shape, 3)]
    }

    #[inline(always)]
    fn row(&self, shape: usize, turn: usize) -> &[u8; WIDTH] {
        &self.table[access::slot(self.discs, self.access, shape, turn)]
    }
}

impl Quantized {
    /// The number of values in [`dense`](Quantized::dense).
    pub(super) const DENSE_LEN: usize =
        65 * CHANNELS + HEADS * size_of::<Head>() / size_of::<f32>();

    /// Lays out what [`stored_rows`](Quantized::stored_rows) and [`dense`](Quantized::dense) give.
    pub(super) fn new(
        layout: &Layout,
        stored_row: impl Fn(usize) -> Steps,
        dense: &[i16],
    ) -> Quantized {
        let mut rows = memory::zeroed(size_of::<AllRows>());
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
                |channel: usize| biases[empties * CHANNELS + channel].wrapping_sub(EXCESS);
            [0, 1].map(|odd| array::from_fn(|pair| channel(2 * pair + odd)))
        };
        let heads = heads.chunks(heads.len() / HEADS).map(IntegerHead::new);
        Quantized { rows, biases: array::from_fn(bias), heads: heads.collect() }
    }

    pub(super) fn round(weights: &Weights) -> Quantized {
        let (layout, mut weights) = (Layout::new(), weights.clone());
        layout.symmetrize(&mut weights);
        let row = |row: usize| {
            let floats = weights.rows()[row].0.as_flattened();
            array::from_fn(|index| (floats[index] / Row::STEP).round_ties_even() as i8)
        };
        let biases = weights.biases().as_flattened().iter().map(|bias| bias / Row::STEP);
        let heads = weights.heads().iter().flat_map(Head::iter);
        let heads = heads.map(|weight| weight.clamp(-Head::LIMIT, Head::LIMIT) * WEIGHT_ONE);
        let dense = biases.chain(heads).map(|value| value.round_ties_even() as i16);
        Quantized::new(&layout, row, &Vec::from_iter(dense))
    }

    pub(super) fn to_floats(&self) -> Weights {
        let mut weights = Weights::default();
        for (row, stored) in weights.rows.iter_mut().zip(self.stored_rows(&Layout::new())) {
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
    pub(super) fn stored_rows(&self, layout: &Layout) -> impl Iterator<Item = Steps> {
        let slots = self.table().iter().zip(layout.slots());
        let originals = slots.filter(|(_, input)| !input.is_mirrored());
        originals.map(|(row, _)| row.map(|byte| byte.wrapping_sub(ZERO) as i8))
    }

    /// The biases of the first layer, and then the weights of each head in the order of [`Head::iter`].
    pub(super) fn dense(&self) -> impl Iterator<Item = i16> {
        let in_order =
            |bias: Bias| (0..CHANNELS).map(move |channel| bias[channel % 2][channel / 2]);
        let biases =
            self.biases.into_iter().flat_map(in_order).map(|bias| bias.wrapping_add(EXCESS));
        biases.chain(self.heads.iter().flat_map(IntegerHead::weights))
    }

    /// Most rows are far from the CPU. Those for the discs can travel while the access is read.
    /// The CPU fetches the second half of a row of its own accord.
    #[inline(always)]
    pub(super) fn prefetch_rows(&self, kernel: impl Kernel, discs: &Configurations) {
        for (offset, turns) in OFFSETS[..DISC_SHAPES].iter().zip(discs.0.as_chunks::<4>().0) {
            for &configuration in turns {
                kernel.prefetch(&self.table()[offset + usize::from(configuration)]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn view<'a>(
        &'a self,
        discs: &'a Configurations,
        access: &'a Access,
        board: &Board,
    ) -> View<'a> {
        let empties = board.empties().count();
        let (bias, head) = (&self.biases[empties as usize], &self.heads[Head::index(empties)]);
        View { table: self.table(), discs, access, bias, head }
    }

    #[inline(always)]
    fn table(&self) -> &AllRows {
        self.rows.as_chunks().0.first_chunk().expect("the memory was made for a table")
    }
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
