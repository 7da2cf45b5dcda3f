//! The network's forward pass in floats, and the gradient of one sample's loss.

use reversi_core::simd::{Job, Kernel, Simd};
use reversi_eval::training::{
    ActiveRow, Block, CHANNELS, HIDDEN, Head, Layout, MOST_INPUTS, Row, Weights,
};

use super::{
    optimizer::Optimizer,
    vector::{self, LOOK_AHEAD, add_scaled, clip, dot, zip},
};
use crate::train::Sample;

/// The loss is Huber's: an error of more discs than this pulls no harder.
const KNEE: f32 = 8.0;
/// The volatility learns with this share of the score's force, so that it hardly costs accuracy.
const VOLATILITY_WEIGHT: f32 = 0.12;
/// A label has noise of its own, even on a quiet board. So the errors of searches differ this
/// much more from board to board than the distances from the labels do.
const SHARPENING: f32 = 1.75;

/// What the update needs to know about one sample.
#[derive(Clone)]
pub(super) struct Gradient {
    pub(super) inputs: [ActiveRow; MOST_INPUTS],
    pub(super) empties: u32,
    /// The score is this many discs from the label.
    pub(super) error: f32,
    /// These two are the values of the layers.
    pub(super) pooled: Block,
    pub(super) hidden: [f32; HIDDEN],
    /// These three are the derivatives of the loss, before each layer's activation.
    pub(super) of_outputs: [f32; 2],
    pub(super) of_hidden: [f32; HIDDEN],
    pub(super) of_sum: Row,
    /// This is the squared length of `of_sum`.
    pub(super) size: f32,
}

impl Default for Gradient {
    fn default() -> Gradient {
        Gradient {
            inputs: [ActiveRow::default(); MOST_INPUTS],
            empties: 0,
            error: 0.0,
            pooled: Block::default(),
            hidden: [0.0; HIDDEN],
            of_outputs: [0.0; 2],
            of_hidden: [0.0; HIDDEN],
            of_sum: Row::default(),
            size: 0.0,
        }
    }
}

/// Fills in the gradient of each sample. If `rounded`, the rows count as they will be rounded.
pub(super) fn run(
    optimizer: &Optimizer,
    layout: &Layout,
    samples: &[Sample],
    rounded: bool,
    gradients: &mut [Gradient],
) {
    Simd::detect().run(Backpropagation { optimizer, layout, samples, rounded, gradients });
}

struct Backpropagation<'a> {
    optimizer: &'a Optimizer,
    layout: &'a Layout,
    samples: &'a [Sample],
    rounded: bool,
    gradients: &'a mut [Gradient],
}

impl Job for Backpropagation<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let weights = self.optimizer.weights();
        for (gradient, sample) in self.gradients.iter_mut().zip(self.samples) {
            gradient.inputs = self.layout.pick(kernel, &sample.board());
            gradient.empties = sample.board().empties().count();
        }
        for (gradient, sample) in self.gradients.iter_mut().zip(self.samples) {
            let head = &weights.heads()[Head::index(gradient.empties)];
            let inputs = &gradient.inputs[..self.layout.inputs()];
            let sum = sum_rows(kernel, weights, inputs, gradient.empties, self.rounded);
            let [score, volatility] = gradient.forward(&sum, head);

            gradient.error = Head::DISCS * score - sample.label().discs() as f32;
            let surprise = gradient.error.abs() / self.optimizer.usual_error(gradient.empties);
            gradient.of_outputs = [
                clip(2.0 * gradient.error / KNEE, -2.0, 2.0),
                VOLATILITY_WEIGHT * clip(volatility - SHARPENING * (surprise - 1.0), -8.0, 8.0),
            ];
            gradient.backward(&sum, head);
        }
    }
}

#[inline(always)]
fn sum_rows<K: Kernel>(
    kernel: K,
    weights: &Weights,
    inputs: &[ActiveRow],
    empties: u32,
    rounded: bool,
) -> Row {
    // Adding a number this large pushes all that is finer than a step out of a float.
    let shift = if rounded { Row::STEP * 1.5 / f32::EPSILON } else { 0.0 };
    let bias = weights.biases()[empties as usize].map(|bias| bias + shift - shift);
    let mut sum = [bias; 8];
    for (index, input) in inputs.iter().enumerate() {
        if let Some(later) = inputs.get(index + LOOK_AHEAD) {
            vector::prefetch(kernel, &weights.rows()[later.row()]);
        }
        let row = &weights.rows()[input.row()];
        let add = |block: usize| {
            zip(&sum[block], &row.0[input.block(block)], |sum, weight| {
                sum + (weight + shift - shift)
            })
        };
        // A loop over the blocks would be vectorised across them, with gathers.
        sum = [add(0), add(1), add(2), add(3), add(4), add(5), add(6), add(7)];
    }
    Row(sum)
}

impl Gradient {
    #[inline(always)]
    fn forward(&mut self, sum: &Row, head: &Head) -> [f32; 2] {
        self.pooled = [0.0; CHANNELS];
        for block in &sum.0 {
            self.pooled = zip(&self.pooled, block, |pooled, value| {
                let clipped = clip(value, 0.0, Row::CEILING);
                pooled + 0.5 * clipped * clipped
            });
        }
        let mut hidden = head.hidden[CHANNELS];
        for (&input, weights) in self.pooled.iter().zip(&head.hidden) {
            add_scaled(&mut hidden, input, weights);
        }
        self.hidden = zip(&hidden, &hidden, |value, _| clip(value, 0.0, f32::MAX));
        let output = |index: usize| head.biases[index] + dot(&self.hidden, &head.outputs[index]);
        [output(0), output(1)]
    }

    #[inline(always)]
    fn backward(&mut self, sum: &Row, head: &Head) {
        let mut of_hidden = [0.0; HIDDEN];
        for (&of_output, weights) in self.of_outputs.iter().zip(&head.outputs) {
            add_scaled(&mut of_hidden, of_output, weights);
        }
        self.of_hidden =
            zip(&of_hidden, &self.hidden, |slope, value| if value > 0.0 { slope } else { 0.0 });

        let mut of_pooled = [0.0; CHANNELS];
        for (slope, weights) in of_pooled.iter_mut().zip(&head.hidden) {
            *slope = dot(weights, &self.of_hidden);
            vector::end_of_row();
        }
        for (of_block, block) in self.of_sum.0.iter_mut().zip(&sum.0) {
            *of_block = zip(&of_pooled, block, |slope, value| {
                if (value > 0.0) & (value < Row::CEILING) { slope * value } else { 0.0 }
            });
            vector::end_of_row();
        }
        self.size = dot(self.of_sum.0.as_flattened(), self.of_sum.0.as_flattened());
    }
}
