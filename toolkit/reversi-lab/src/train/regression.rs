//! Sparse linear regression by stochastic gradient descent, with weights that blend between game stages.

use reversi_core::{
    Board,
    simd::{Job, Kernel, Simd},
};

use super::Sample;

/// Errors beyond this many discs count as this many, so that a few wild labels cannot drag the fit.
const LARGEST_ERROR: f32 = 12.0;

/// A row of weights, and the factors that its four weights get on some board.
pub(super) type RowInput = (usize, [f32; 4]);

/// Something whose score is a sum of weights times factors.
pub(super) trait Model {
    fn rows(&self) -> usize;

    /// The number of stages that each row has.
    fn stages(&self) -> usize;

    /// Where a board stands among the stages: 1.5 is halfway from the second to the third.
    fn stage_of(&self, empties: u32) -> f32;

    /// The learning rate of each of a row's four weights.
    fn rates(&self) -> [f32; 4];

    /// Numbers that tell this model from others.
    fn identity(&self) -> Vec<u64>;

    fn describe<K: Kernel>(&self, kernel: K, board: &Board, terms: &mut Vec<RowInput>);
}

/// One row at one stage. Each weight's step shrinks with the gradients that it has
/// seen (Adagrad), so rare configurations learn fast and common ones settle.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Cell {
    weights: [f32; 4],
    squared_gradients: [f32; 4],
}

pub(super) struct Regression {
    /// Row by row, so that the two stages which a sample needs are neighbours in memory.
    cells: Vec<Cell>,
    stages: usize,
}

/// As if a few dozen samples had said zero, which keeps one sample from setting a weight.
const PRIOR: [f32; 4] = [1500.0; 4];

impl Regression {
    /// `weights(row, stage)` are those to start from.
    pub(super) fn new(
        model: &impl Model,
        weights: impl Fn(usize, usize) -> [f32; 4],
    ) -> Regression {
        let stages = model.stages();
        let weights = (0..model.rows() * stages).map(|cell| weights(cell / stages, cell % stages));
        // The spare cell is the second stage of a model that has only one.
        let cells =
            weights.chain([[0.0; 4]]).map(|weights| Cell { weights, squared_gradients: PRIOR });
        Regression { cells: cells.collect(), stages }
    }

    pub(super) fn weights(&self, row: usize, stage: usize) -> [f32; 4] {
        self.cells[row * self.stages + stage].weights
    }

    /// Takes one step for each sample. `pooled` lets all stages act as the first.
    pub(super) fn learn<M: Model>(
        &mut self,
        model: &M,
        samples: &[Sample],
        rate: f32,
        pooled: bool,
    ) {
        Simd::detect().run(Learn { regression: self, model, samples, rate, pooled });
    }

    /// Starts every stage from the pooled weights, so that what one never sees still has a value.
    pub(super) fn spread_first_stage(&mut self) {
        for row in self.cells.chunks_exact_mut(self.stages) {
            row.fill(Cell { weights: row[0].weights, squared_gradients: PRIOR });
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let numbers = self
            .cells
            .iter()
            .flat_map(|cell| cell.weights.into_iter().chain(cell.squared_gradients));
        numbers.flat_map(f32::to_le_bytes).collect()
    }

    /// `None` if the bytes are of another length than [`to_bytes`](Regression::to_bytes) gives.
    pub(super) fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        if bytes.len() != size_of_val(&self.cells[..]) {
            return None;
        }
        let numbers = self
            .cells
            .iter_mut()
            .flat_map(|cell| cell.weights.iter_mut().chain(&mut cell.squared_gradients));
        numbers
            .zip(bytes.as_chunks().0)
            .for_each(|(number, bytes)| *number = f32::from_le_bytes(*bytes));
        Some(())
    }
}

struct Learn<'a, M> {
    regression: &'a mut Regression,
    model: &'a M,
    samples: &'a [Sample],
    rate: f32,
    pooled: bool,
}

/// A sample as the model sees it.
#[derive(Default)]
struct Example {
    /// Each term has the index of the nearer cell in place of its row.
    terms: Vec<RowInput>,
    /// The nearer stage's share comes first.
    shares: [f32; 2],
    label: f32,
}

impl<M: Model> Job for Learn<'_, M> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let rates = self.model.rates().map(|rate| rate * self.rate);
        let (mut current, mut next) = (Example::default(), Example::default());
        // The cells of one sample are fetched from memory while the one before is learned.
        for sample in self.samples {
            self.prepare(kernel, sample, &mut next);
            step(&mut self.regression.cells, &current, rates);
            std::mem::swap(&mut current, &mut next);
        }
        step(&mut self.regression.cells, &current, rates);
    }
}

impl<M: Model> Learn<'_, M> {
    #[inline(always)]
    fn prepare<K: Kernel>(&self, kernel: K, sample: &Sample, example: &mut Example) {
        let Regression { cells, stages } = &*self.regression;
        let place =
            if self.pooled { 0.0 } else { self.model.stage_of(sample.board().empties().count()) };
        let stage = (place as usize).min(stages.saturating_sub(2));
        example.shares = [1.0 - (place - stage as f32), place - stage as f32];
        example.label = sample.label().discs() as f32;

        example.terms.clear();
        self.model.describe(kernel, &sample.board(), &mut example.terms);
        for (index, _) in &mut example.terms {
            *index = *index * stages + stage;
            kernel.prefetch(&cells[*index]);
            kernel.prefetch(&cells[*index + 1]);
        }
    }
}

#[inline(always)]
fn step(cells: &mut [Cell], example: &Example, rates: [f32; 4]) {
    let mut sums = [[0.0; 4]; 2];
    for &(index, factors) in &example.terms {
        for (sum, cell) in sums.iter_mut().zip(&cells[index..index + 2]) {
            *sum = each(|part| sum[part] + factors[part] * cell.weights[part]);
        }
    }
    let [near, far] = sums.map(|sum| sum.iter().sum::<f32>());
    let error = example.label - near * example.shares[0] - far * example.shares[1];
    let errors = example.shares.map(|share| share * error.clamp(-LARGEST_ERROR, LARGEST_ERROR));

    for &(index, factors) in &example.terms {
        for (cell, error) in cells[index..index + 2].iter_mut().zip(errors) {
            let gradients = each(|part| error * factors[part]);
            let squared =
                each(|part| cell.squared_gradients[part] + gradients[part] * gradients[part]);
            let weights = each(|part| {
                cell.weights[part] + rates[part] * gradients[part] * inverse_root(squared[part])
            });
            *cell = Cell { weights, squared_gradients: squared };
        }
    }
}

/// Written so that the compiler makes one vector operation of it.
#[inline(always)]
fn each(value: impl Fn(usize) -> f32) -> [f32; 4] {
    [value(0), value(1), value(2), value(3)]
}

/// `1 / sqrt(x)` within 9%, by halving and negating the exponent. That is close
/// enough for a step size, much faster, and the same on every CPU.
#[inline(always)]
fn inverse_root(x: f32) -> f32 {
    f32::from_bits((3 * (1f32.to_bits() >> 1)).wrapping_sub(x.to_bits() >> 1))
}
