use std::path::PathBuf;

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use reversi_core::{Board, simd::Kernel};
use reversi_eval::{
    Linear, Patterns,
    training::{PatternLayout, Shapes},
};

use super::{
    Dataset, Progress, TrainError,
    regression::{Model, Regression, RowInput},
};
use crate::{
    FileError, seed,
    store::{Envelope, Fingerprint, Magic, probe_boards, score_bits},
};

const CHECKPOINT: Magic = b"RVFITTED";

/// The learning rate falls in steps of this many samples.
const BATCH: usize = 4096;
/// The first pass only finds a starting point, for which this many samples are plenty.
const POOLED_SAMPLES: usize = 20_000_000;
/// Earlier weights are nearly right, and full steps would only shake them.
pub(super) const REFINING_RATE: f32 = 0.5;
pub(super) const EPOCHS: u32 = 3;

/// Finds the weights that best predict the labels of some samples.
///
/// The learning rate falls to zero over the epochs. For patterns and linear evaluators, a pass
/// before those fits one set of weights for the whole game, and the epochs let the stages differ.
///
/// New weights have no error model, even if the earlier ones had, so a search with them cannot
/// prune. Before you play with them, attach what a [`Calibration`](super::Calibration) measures,
/// as `reversi train fit` does.
#[derive(Clone, Debug)]
pub struct Fit {
    pub(super) epochs: Option<u32>,
    pub(super) seed: u64,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) threads: usize,
    pub(super) rate: Option<f32>,
    pub(super) shapes: Option<Shapes>,
}

impl Default for Fit {
    /// Seed 0, on one thread, and no checkpoint.
    fn default() -> Fit {
        Fit { epochs: None, seed: 0, checkpoint: None, threads: 1, rate: None, shapes: None }
    }
}

impl Fit {
    /// The number of passes over the data: by default three, or one from an earlier network.
    #[must_use]
    pub fn with_epochs(self, epochs: u32) -> Fit {
        Fit { epochs: Some(epochs), ..self }
    }

    /// The seed of the order in which samples are visited.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Fit {
        Fit { seed, ..self }
    }

    /// The threads that fit a network. The other evaluators are fitted on one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Fit {
        Fit { threads: threads.max(1), ..self }
    }

    /// Scales the learning rate of a network by a factor from 0 to 10. By default that is 1,
    /// or 0.5 from an earlier network.
    #[must_use]
    pub fn with_rate(self, factor: f32) -> Fit {
        Fit { rate: Some(if factor > 0.0 { factor.min(10.0) } else { 0.0 }), ..self }
    }

    /// The shapes of a network. By default they are the earlier network's, or the default ones.
    /// Any that the earlier network has too keep what they have learned.
    #[must_use]
    pub fn with_shapes(self, shapes: Shapes) -> Fit {
        Fit { shapes: Some(shapes), ..self }
    }

    /// Saves the state to this file now and then, and resumes from it if it is there.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Fit {
        Fit { checkpoint: Some(path.into()), ..self }
    }

    /// Fits the pattern evaluator, which needs millions of samples to be good.
    ///
    /// Earlier weights take the place of the first pass. They keep what they know of rare
    /// configurations, so fewer and better samples will do.
    ///
    /// # Errors
    ///
    /// If there are no samples, or the checkpoint is unusable or from another fit.
    pub fn patterns(
        &self,
        earlier: Option<&Patterns>,
        data: &Dataset,
        mut progress: impl FnMut(Progress),
    ) -> Result<Patterns, TrainError> {
        self.fit_patterns(earlier, data, &mut progress)
    }

    fn fit_patterns(
        &self,
        earlier: Option<&Patterns>,
        data: &Dataset,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Patterns, TrainError> {
        let regression = self.run(&PatternLayout::new(), earlier, data, progress)?;
        Ok(Patterns::from_weights(|class, stage| regression.weights(class, stage)))
    }

    /// Fits new weights for the features of a linear evaluator. Its own weights
    /// are ignored, except that the longest list sets the number of phases.
    ///
    /// # Errors
    ///
    /// As for [`patterns`](Fit::patterns), and if a feature's value is not finite.
    pub fn linear(
        &self,
        features: &Linear,
        data: &Dataset,
        mut progress: impl FnMut(Progress),
    ) -> Result<Linear, TrainError> {
        self.fit_linear(features, data, &mut progress)
    }

    fn fit_linear(
        &self,
        features: &Linear,
        data: &Dataset,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Linear, TrainError> {
        let regression = self.run(features, None, data, progress)?;
        let terms = features.terms().iter().enumerate().map(|(row, term)| {
            // Three decimals keep the file readable.
            let weight =
                |stage| (f64::from(regression.weights(row, stage)[0]) * 1000.0).round() / 1000.0;
            term.with_weights(Vec::from_iter((0..features.stages()).map(weight)))
        });
        Linear::new(terms).map_err(|_| TrainError::NotFinite)
    }

    fn run(
        &self,
        model: &impl Model,
        earlier: Option<&Patterns>,
        data: &Dataset,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Regression, TrainError> {
        let samples = data.training();
        if samples.is_empty() {
            return Err(TrainError::TooFewPositions);
        }
        let mut regression = Regression::new(model, |row, stage| {
            earlier.map_or([0.0; 4], |patterns| patterns.weights(row, stage))
        });
        let checkpoint =
            self.checkpoint.as_deref().map(|path| (path, self.fingerprint(model, earlier, data)));
        let mut passes_done = u64::from(earlier.is_some());
        if let Some((path, job)) = checkpoint
            && let Some(saved) = Envelope::resume(path, CHECKPOINT, job)?
        {
            regression
                .restore(&saved.body)
                .ok_or_else(|| FileError::Damaged { path: path.into() })?;
            passes_done = saved.amount;
        }

        let last = u64::from(self.epochs.unwrap_or(EPOCHS));
        let size = |pass| match (pass, earlier) {
            (0, Some(_)) => 0,
            (0, None) => samples.len().min(POOLED_SAMPLES) as u64,
            _ => samples.len() as u64,
        };
        let first_rate = if earlier.is_some() { REFINING_RATE } else { 1.0 };
        let before = |pass: u64| {
            pass.checked_sub(1).map_or(0, |epochs| size(0) + epochs.min(last) * size(1))
        };
        let (total, mut done) = (before(last + 1), before(passes_done));
        for pass in passes_done..=last {
            let mut order = samples.to_vec();
            order.shuffle(&mut Pcg64::seed_from_u64(seed::derive(self.seed, pass)));
            order.truncate(size(pass) as usize);

            // The rate falls to 0 during the first pass, and again during the others.
            let pooled = pass == 0;
            let (from, to) = if pooled { (0, size(0)) } else { (size(0), total) };
            for batch in order.chunks(BATCH) {
                let rate = 1.0 - (done - from) as f32 / (to - from) as f32;
                regression.learn(model, batch, first_rate * rate, pooled);
                done += batch.len() as u64;
                progress(Progress { done, total });
            }
            if pooled {
                regression.spread_first_stage();
            }
            if let Some((path, job)) = checkpoint {
                Envelope { job, index: 0, amount: pass + 1, body: regression.to_bytes() }
                    .write(path, CHECKPOINT)?;
            }
        }
        Ok(regression)
    }

    fn fingerprint(&self, model: &impl Model, earlier: Option<&Patterns>, data: &Dataset) -> u64 {
        let settings = Fingerprint::default().with([
            self.seed,
            self.epochs.unwrap_or(EPOCHS).into(),
            model.stages() as u64,
        ]);
        let settings = earlier.map_or(settings, |patterns| settings.with_evaluator(patterns));
        let samples = data.training().iter();
        let with_data = samples
            .fold(settings, |so_far, s| so_far.with_board(s.board()).with([score_bits(s.label())]));
        with_data.with(model.identity()).0
    }
}

impl Model for PatternLayout {
    fn rows(&self) -> usize {
        self.classes()
    }

    fn stages(&self) -> usize {
        PatternLayout::STAGES.len()
    }

    fn stage_of(&self, empties: u32) -> f32 {
        PatternLayout::stage_of(empties)
    }

    /// What a configuration is worth to its owner varies far more than the other three.
    fn rates(&self) -> [f32; 4] {
        [0.3, 0.1, 0.1, 0.05]
    }

    fn identity(&self) -> Vec<u64> {
        vec![self.classes() as u64]
    }

    #[inline(always)]
    fn describe<K: Kernel>(&self, kernel: K, board: &Board, terms: &mut Vec<RowInput>) {
        PatternLayout::describe(self, kernel, board, terms);
    }
}

/// A feature needs only the first weight of its row.
impl Model for Linear {
    fn rows(&self) -> usize {
        self.terms().len()
    }

    fn stages(&self) -> usize {
        self.terms().iter().map(|term| term.weights().len()).max().unwrap_or(1)
    }

    fn stage_of(&self, empties: u32) -> f32 {
        (self.stages() - 1) as f32 * 60u32.saturating_sub(empties) as f32 / 60.0
    }

    fn rates(&self) -> [f32; 4] {
        [0.5, 0.0, 0.0, 0.0]
    }

    fn identity(&self) -> Vec<u64> {
        let values = probe_boards()
            .flat_map(|board| Vec::from_iter(self.shares(&board).map(|share| share.value())));
        values.map(f64::to_bits).collect()
    }

    fn describe<K: Kernel>(&self, _: K, board: &Board, terms: &mut Vec<RowInput>) {
        terms.extend(
            self.shares(board).map(|share| [share.value() as f32, 0.0, 0.0, 0.0]).enumerate(),
        );
    }
}
