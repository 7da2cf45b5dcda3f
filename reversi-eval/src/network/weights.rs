//! The weights as floats.

use std::fmt;

use super::{Layout, Shapes};

/// The number of weights in a [`Block`].
pub const CHANNELS: usize = 16;
/// The number of hidden units in a [`Head`].
pub const HIDDEN: usize = 32;

/// Each six moves of the game have a head for even numbers of empty squares, and one for odd.
pub(super) const HEADS: usize = 20;

/// What a row says about one octant of the board.
pub type Block = [f32; CHANNELS];

/// What one configuration adds to the first layer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [Block; 8]);

impl Row {
    /// Weights are rounded to multiples of this.
    pub const STEP: f32 = 1.0 / 64.0;
    /// Weights are held within ± this, so that four of them add up in a byte.
    pub const LIMIT: f32 = 31.0 * Row::STEP;
    /// The sum of the rows is clipped between 0 and this before it is squared.
    pub const CEILING: f32 = 63.0 * Row::STEP;
}

/// The dense layers. Their input is, for each channel, half the sum of its eight squared values.
///
/// A ReLU follows the hidden layer. The outputs are the score, in units of
/// [`DISCS`](Head::DISCS), and the volatility less 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    /// The weights from each channel, and then the biases.
    pub hidden: [[f32; HIDDEN]; CHANNELS + 1],
    /// The weights of each output.
    pub outputs: [[f32; HIDDEN]; 2],
    /// The bias of each output.
    pub biases: [f32; 2],
}

impl Head {
    /// The discs that an output of 1 stands for.
    pub const DISCS: f32 = 16.0;
    /// Weights are held within ± this, so that their sums fit 32 bits.
    pub const LIMIT: f32 = 7.0;
    /// A head whose weights are all zero.
    pub const ZERO: Head = Head {
        hidden: [[0.0; HIDDEN]; CHANNELS + 1],
        outputs: [[0.0; HIDDEN]; 2],
        biases: [0.0; 2],
    };

    /// The index among [`Weights::heads`] for this many empty squares.
    #[inline(always)]
    pub fn index(empties: u32) -> usize {
        ((empties.clamp(4, 63) - 4) / 6 * 2 + empties % 2) as usize
    }

    /// Every weight, in the order of the fields.
    pub fn iter(&self) -> impl Iterator<Item = &f32> {
        self.hidden.as_flattened().iter().chain(self.outputs.as_flattened()).chain(&self.biases)
    }

    /// Every weight, in the order of the fields.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers =
            self.hidden.as_flattened_mut().iter_mut().chain(self.outputs.as_flattened_mut());
        layers.chain(&mut self.biases)
    }
}

/// All weights of a network, before they are rounded.
#[derive(Clone, PartialEq)]
pub struct Weights {
    pub(super) shapes: Shapes,
    pub(super) rows: Vec<Row>,
    pub(super) biases: Vec<Block>,
    pub(super) heads: Vec<Head>,
}

impl Weights {
    /// Weights that are all zero.
    pub fn zero(shapes: &Shapes) -> Weights {
        Weights {
            shapes: shapes.clone(),
            rows: vec![Row::default(); Layout::new(shapes).rows()],
            biases: vec![Block::default(); 65],
            heads: vec![Head::ZERO; HEADS],
        }
    }

    /// The same weights for other shapes. A shape that these have too, with its squares
    /// in the same order, keeps its rows. The rows of any other are zero.
    #[must_use]
    pub fn with_shapes(self, shapes: &Shapes) -> Weights {
        let (old, new) = (Layout::new(&self.shapes), Layout::new(shapes));
        let mut known = Vec::from_iter(old.rows_by_shape());
        let mut rows = vec![Row::default(); new.rows()];
        for (shape, span) in new.rows_by_shape() {
            // A shape that is listed twice must not have its rows counted twice.
            if let Some(index) = known.iter().position(|(other, _)| *other == shape) {
                rows[span].copy_from_slice(&self.rows[known.remove(index).1]);
            }
        }
        Weights { shapes: shapes.clone(), rows, ..self }
    }

    /// The shapes that pick the rows.
    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    /// The first layer, of which a [`Layout`] picks the rows for a board.
    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// What every block of the sum starts from, by empty squares from 0 to 64.
    #[inline(always)]
    pub fn biases(&self) -> &[Block] {
        &self.biases
    }

    /// The dense layers, by [`Head::index`].
    #[inline(always)]
    pub fn heads(&self) -> &[Head] {
        &self.heads
    }

    /// The rows, the biases and the heads, to change them.
    pub fn parts_mut(&mut self) -> (&mut [Row], &mut [Block], &mut [Head]) {
        (&mut self.rows, &mut self.biases, &mut self.heads)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("rows", &self.rows.len()).finish_non_exhaustive()
    }
}
