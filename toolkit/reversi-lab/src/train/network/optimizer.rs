//! Moving the weights against their gradients.
//!
//! Some rows are seen in every batch and some once in a fit, so each has a rate of its own, by
//! Adagrad. The heads are seen in every batch, and learn by Adam.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use reversi_core::simd::{Job, Kernel, Simd};
use reversi_eval::training::{
    ActiveRow, CHANNELS, Head, Layout, MOST_INPUTS, Row, Shapes, Weights,
};

use super::{
    backpropagation::Gradient,
    vector::{self, LOOK_AHEAD, add_scaled, clip, zip},
};

const ROW_RATE: f32 = 0.22;
const BIAS_RATE: f32 = 0.03;
const HEAD_RATE: f32 = 0.005;
/// Adagrad's sums start from this, which keeps a rare row from learning one sample by heart.
const PRIOR: f32 = 200.0;
const ROWS_PER_TASK: usize = 8192;
/// The usual error follows about this many of the latest samples.
const ERROR_MEMORY: f32 = 2000.0;

/// The weights, and all else that a fit must remember.
pub(super) struct Optimizer {
    weights: Weights,
    /// These are Adagrad's sums of squared gradients.
    row_sums: Vec<f32>,
    bias_sums: [f32; 65],
    /// There is one for each head, and a last one for steps that all heads take together.
    moments: Vec<Moments>,
    usual_errors: [f32; 65],
}

/// Adam's running means of a head's gradient and of its square.
#[derive(Clone)]
struct Moments([Head; 2]);

impl Optimizer {
    pub(super) fn new(weights: Weights) -> Optimizer {
        Optimizer {
            row_sums: vec![PRIOR; weights.rows().len()],
            bias_sums: [PRIOR; 65],
            moments: vec![Moments([Head::ZERO; 2]); weights.heads().len() + 1],
            usual_errors: [5.0; 65],
            weights,
        }
    }

    /// The rows start too small to survive rounding, so those that are never seen end as zeros.
    pub(super) fn random(shapes: &Shapes, seed: u64) -> Optimizer {
        let (mut weights, mut rng) = (Weights::zero(shapes), Pcg64::seed_from_u64(seed));
        let (rows, biases, heads) = weights.parts_mut();
        for weight in rows.iter_mut().flat_map(|row| row.0.as_flattened_mut()) {
            *weight = rng.random_range(-0.45..0.45) * Row::STEP;
        }
        biases.fill([0.3; CHANNELS]);
        let mut head = Head::ZERO;
        head.iter_mut().for_each(|weight| *weight = rng.random_range(-0.27..0.27));
        heads.fill(head);
        Optimizer::new(weights)
    }

    pub(super) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The mean absolute error of late, in discs, which a volatility of 1 stands for.
    pub(super) fn usual_error(&self, empties: u32) -> f32 {
        self.usual_errors[empties as usize].max(0.1)
    }

    pub(super) fn symmetrize(&mut self, layout: &Layout) {
        layout.symmetrize(&mut self.weights);
    }

    /// Takes a step for a batch, at this share of the full learning rates.
    pub(super) fn update(&mut self, layout: &Layout, gradients: &[Gradient], rate: f32) {
        let (rows, biases, heads) = self.weights.parts_mut();
        let dense = DenseUpdate {
            biases,
            heads,
            bias_sums: &mut self.bias_sums,
            moments: &mut self.moments,
            usual_errors: &mut self.usual_errors,
            gradients,
            rate,
        };
        let update_rows = || {
            let spans = &spans(gradients)[..layout.inputs() / 4];
            let tasks =
                rows.par_chunks_mut(ROWS_PER_TASK).zip(self.row_sums.par_chunks_mut(ROWS_PER_TASK));
            tasks.enumerate().with_max_len(1).for_each(|(task, (rows, sums))| {
                let first = task * ROWS_PER_TASK;
                Simd::detect().run(RowUpdate { first, rows, sums, gradients, spans, rate });
            });
        };
        rayon::join(update_rows, || Simd::detect().run(dense));
    }

    pub(super) fn save(&mut self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(4 * self.values().count());
        self.values().for_each(|value| bytes.extend(value.to_le_bytes()));
        bytes
    }

    pub(super) fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        (bytes.len() == 4 * self.values().count()).then(|| {
            for (value, bytes) in self.values().zip(bytes.as_chunks().0) {
                *value = f32::from_le_bytes(*bytes);
            }
        })
    }

    fn values(&mut self) -> impl Iterator<Item = &mut f32> {
        let (rows, biases, heads) = self.weights.parts_mut();
        let moments = self.moments.iter_mut().flat_map(|moments| &mut moments.0);
        (rows.iter_mut().flat_map(|row| row.0.as_flattened_mut()))
            .chain(biases.as_flattened_mut())
            .chain(heads.iter_mut().chain(moments).flat_map(Head::iter_mut))
            .chain(&mut self.row_sums)
            .chain(&mut self.bias_sums)
            .chain(&mut self.usual_errors)
    }
}

/// The rows that each four inputs pick in a batch. They come from one shape, whose rows lie
/// together, so a task can pass over most inputs without a look.
fn spans(gradients: &[Gradient]) -> [RangeInclusive<u32>; MOST_INPUTS / 4] {
    let (mut lowest, mut highest) = ([u32::MAX; MOST_INPUTS], [0; MOST_INPUTS]);
    for gradient in gradients {
        for (index, input) in gradient.inputs.iter().enumerate() {
            lowest[index] = lowest[index].min(input.row() as u32);
            highest[index] = highest[index].max(input.row() as u32);
        }
    }
    std::array::from_fn(|shape| {
        let (lowest, highest) = (&lowest[4 * shape..][..4], &highest[4 * shape..][..4]);
        lowest.iter().fold(u32::MAX, |a, &b| a.min(b))..=highest.iter().fold(0, |a, &b| a.max(b))
    })
}

/// The update of the rows from `first` on.
struct RowUpdate<'a> {
    first: usize,
    rows: &'a mut [Row],
    sums: &'a mut [f32],
    gradients: &'a [Gradient],
    spans: &'a [RangeInclusive<u32>],
    rate: f32,
}

impl<'a> RowUpdate<'a> {
    /// The inputs that pick one of these rows, each with its sample's gradient.
    #[inline(always)]
    fn uses(&self) -> Vec<(ActiveRow, &'a Gradient)> {
        let mut uses = Vec::new();
        for (shape, span) in self.spans.iter().enumerate() {
            if *span.start() as usize >= self.first + self.rows.len()
                || (*span.end() as usize) < self.first
            {
                continue;
            }
            // Writing every input and counting only the wanted ones spares a branch that is hard to predict.
            let mut len = uses.len();
            uses.resize(len + 4 * self.gradients.len(), (ActiveRow::default(), &self.gradients[0]));
            for gradient in self.gradients {
                for &input in &gradient.inputs[4 * shape..][..4] {
                    uses[len] = (input, gradient);
                    len += usize::from(input.row().wrapping_sub(self.first) < self.rows.len());
                }
            }
            uses.truncate(len);
        }
        uses
    }
}

impl Job for RowUpdate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let uses = self.uses();
        for (index, &(input, gradient)) in uses.iter().enumerate() {
            if let Some((later, _)) = uses.get(index + LOOK_AHEAD) {
                vector::prefetch(kernel, &self.rows[later.row() - self.first]);
                kernel.prefetch(&self.sums[later.row() - self.first]);
            }
            let (row, sum) = (
                &mut self.rows[input.row() - self.first],
                &mut self.sums[input.row() - self.first],
            );
            *sum += gradient.size;
            let step = ROW_RATE * self.rate / sum.sqrt();
            for (block, slopes) in gradient.of_sum.0.iter().enumerate() {
                let weights = &mut row.0[input.block(block)];
                *weights = zip(weights, slopes, |weight, slope| {
                    clip(weight - step * slope, -Row::LIMIT, Row::LIMIT)
                });
            }
        }
    }
}

/// The update of all else.
struct DenseUpdate<'a> {
    biases: &'a mut [[f32; CHANNELS]],
    heads: &'a mut [Head],
    bias_sums: &'a mut [f32; 65],
    moments: &'a mut [Moments],
    usual_errors: &'a mut [f32; 65],
    gradients: &'a [Gradient],
    rate: f32,
}

impl Job for DenseUpdate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, _: K) {
        let mut slopes = vec![Head::ZERO; self.heads.len()];
        for gradient in self.gradients {
            let empties = gradient.empties as usize;
            self.usual_errors[empties] +=
                (gradient.error.abs() - self.usual_errors[empties]) / ERROR_MEMORY;
            self.bias_sums[empties] += gradient.size;
            let step = BIAS_RATE * self.rate / self.bias_sums[empties].sqrt();
            for block in &gradient.of_sum.0 {
                add_scaled(&mut self.biases[empties], -step, block);
                vector::end_of_row();
            }
            add_gradient(&mut slopes[Head::index(gradient.empties)], gradient);
        }

        // What one stage of the game learns mostly holds for the others, so each head takes
        // a step for all samples as well as one for its own.
        let mut total = Head::ZERO;
        for slopes in &slopes {
            total.iter_mut().zip(slopes.iter()).for_each(|(total, slope)| *total += slope);
        }
        let (own_moments, shared_moments) = self.moments.split_at_mut(self.heads.len());
        let shared = shared_moments[0].step(&total);
        for ((head, slopes), moments) in self.heads.iter_mut().zip(&slopes).zip(own_moments) {
            let own = moments.step(slopes);
            for (weight, (own, shared)) in head.iter_mut().zip(own.iter().zip(shared.iter())) {
                *weight = clip(
                    *weight - HEAD_RATE * self.rate * (own + shared),
                    -Head::LIMIT,
                    Head::LIMIT,
                );
            }
        }
    }
}

#[inline(always)]
fn add_gradient(slopes: &mut Head, gradient: &Gradient) {
    for (slopes, &input) in slopes.hidden.iter_mut().zip(&gradient.pooled) {
        add_scaled(slopes, input, &gradient.of_hidden);
        vector::end_of_row();
    }
    add_scaled(&mut slopes.hidden[CHANNELS], 1.0, &gradient.of_hidden);
    for (slopes, &of_output) in slopes.outputs.iter_mut().zip(&gradient.of_outputs) {
        add_scaled(slopes, of_output, &gradient.hidden);
    }
    add_scaled(&mut slopes.biases, 1.0, &gradient.of_outputs);
}

impl Moments {
    /// Takes in a gradient, and gives the step at a rate of 1.
    #[inline(always)]
    fn step(&mut self, slopes: &Head) -> Head {
        /// This keeps the means of an idle unit from becoming subnormal, which is slow.
        const TINY: f32 = 1e-12;

        let (mut steps, [means, squares]) = (*slopes, &mut self.0);
        for (step, (mean, square)) in steps.iter_mut().zip(means.iter_mut().zip(squares.iter_mut()))
        {
            *mean = 0.9 * *mean + 0.1 * *step + TINY * TINY;
            *square = 0.995 * *square + 0.005 * *step * *step + TINY;
            *step = *mean / square.sqrt();
        }
        steps
    }
}
