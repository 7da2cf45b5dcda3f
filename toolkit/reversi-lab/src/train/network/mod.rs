//! Fitting the network by stochastic gradient descent, on data that need not fit in memory.
//!
//! Each batch takes two steps, and both use every thread. Backpropagation reads the weights and
//! gives a gradient for each sample. The update then hands each weight to one thread, which
//! applies the gradients in their order, so the result does not depend on the number of threads.

mod backpropagation;
mod optimizer;
mod vector;

use std::path::Path;

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use reversi_eval::{
    Network,
    training::{Layout, Shapes},
};

use self::{backpropagation::Gradient, optimizer::Optimizer};
use super::{
    Fit, Progress, Sample, TrainError,
    corpus::Corpus,
    fit::{EPOCHS, REFINING_RATE},
};
use crate::{
    FileError, seed,
    store::{Envelope, Fingerprint, Magic},
    workers::thread_pool,
};

const CHECKPOINT: Magic = b"RVNETFIT";

const BATCH: usize = 1024;
/// This many files are shuffled together, which takes about 100 MB. A checkpoint follows each group.
const FILES_PER_GROUP: usize = 64;
/// The learning rate rises over this many samples, while the optimizer learns the gradients' sizes.
const WARM_UP: f32 = 100_000.0;
/// For this last share of a fit, the forward pass sees the rows as they will be rounded.
/// The other weights then learn to make up for the rounding (quantization-aware training).
const ROUNDED_SHARE: f32 = 0.25;
/// The rows of symmetric configurations are evened out after this many batches.
const SYMMETRIZE_INTERVAL: usize = 32;

impl Fit {
    /// Fits the network to what [`SelfPlay`](super::SelfPlay) wrote to these folders. It starts
    /// from an earlier network, or from nothing, and needs tens of millions of samples to be good.
    ///
    /// The files are read a few at a time, so memory does not grow with the data.
    ///
    /// # Errors
    ///
    /// If there are no samples, a file is damaged, or the checkpoint is unusable or from another fit.
    pub fn network(
        &self,
        earlier: Option<&Network>,
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
        mut progress: impl FnMut(Progress),
    ) -> Result<Network, TrainError> {
        self.fit_network(earlier, &Corpus::open(folders)?, &mut progress)
    }

    fn fit_network(
        &self,
        earlier: Option<&Network>,
        corpus: &Corpus,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Network, TrainError> {
        if corpus.pieces().iter().all(|piece| piece.training == 0) {
            return Err(TrainError::TooFewPositions);
        }
        let (epochs, rate) = self.epochs_and_rate(earlier);
        let groups_per_epoch = corpus.pieces().len().div_ceil(FILES_PER_GROUP) as u64;
        let per_epoch = corpus.pieces().iter().map(|piece| piece.training).sum::<u64>();
        let mut so_far = Progress { done: 0, total: per_epoch.saturating_mul(epochs.into()) };

        let mut optimizer = match (earlier.map(Network::to_weights), &self.shapes) {
            (Some(weights), Some(shapes)) => Optimizer::new(weights.with_shapes(shapes)),
            (Some(weights), None) => Optimizer::new(weights),
            (None, shapes) => Optimizer::random(&shapes.clone().unwrap_or_default(), self.seed),
        };
        let job = self.network_fingerprint(earlier, corpus);
        let mut groups_done = 0;
        if let Some(path) = &self.checkpoint
            && let Some(saved) = Envelope::resume(path, CHECKPOINT, job)?
        {
            optimizer
                .restore(&saved.body)
                .ok_or_else(|| FileError::Damaged { path: path.clone() })?;
            (groups_done, so_far.done) = (saved.index, saved.amount);
        }

        let (pool, layout) =
            (thread_pool(self.threads)?, Layout::new(optimizer.weights().shapes()));
        for group in groups_done..groups_per_epoch * u64::from(epochs) {
            let samples = pool.install(|| self.shuffled_group(corpus, group, groups_per_epoch))?;
            for batches in samples.chunks(BATCH * SYMMETRIZE_INTERVAL) {
                pool.install(|| learn(&mut optimizer, &layout, batches, rate, &mut so_far));
                progress(so_far);
            }
            drop(samples);
            if let Some(path) = &self.checkpoint {
                Envelope { job, index: group + 1, amount: so_far.done, body: optimizer.save() }
                    .write(path, CHECKPOINT)?;
            }
        }
        Ok(Network::from_weights(optimizer.weights()))
    }

    /// An earlier network has usually seen far more data, and forgets it if it learns the new by heart.
    fn epochs_and_rate(&self, earlier: Option<&Network>) -> (u32, f32) {
        let (epochs, rate) = if earlier.is_some() { (1, REFINING_RATE) } else { (EPOCHS, 1.0) };
        (self.epochs.unwrap_or(epochs), self.rate.unwrap_or(rate))
    }

    /// Each epoch deals the files out to its groups anew.
    fn shuffled_group(
        &self,
        corpus: &Corpus,
        group: u64,
        per_epoch: u64,
    ) -> Result<Vec<Sample>, TrainError> {
        let rng = |purpose, number| {
            Pcg64::seed_from_u64(seed::derive(seed::derive(self.seed, purpose), number))
        };
        let mut pieces = Vec::from_iter(corpus.pieces());
        pieces.shuffle(&mut rng(0, group / per_epoch));
        let dealt =
            pieces.into_iter().skip((group % per_epoch) as usize).step_by(per_epoch as usize);

        let mut samples = Vec::new();
        for piece in dealt {
            samples.extend(piece.read()?.into_iter().filter(|sample| !sample.is_held_out()));
        }
        samples.shuffle(&mut rng(1, group));
        Ok(samples)
    }

    fn network_fingerprint(&self, earlier: Option<&Network>, corpus: &Corpus) -> u64 {
        let (epochs, rate) = self.epochs_and_rate(earlier);
        let settings =
            Fingerprint::default().with([self.seed, epochs.into(), rate.to_bits().into()]);
        let settings = earlier.map_or(settings, |network| settings.with_evaluator(network));
        let shapes = self.shapes.as_ref().map(Shapes::to_string).unwrap_or_default();
        let settings = settings.with(shapes.bytes().map(u64::from));
        settings.with(corpus.pieces().iter().map(|piece| piece.checksum.into())).0
    }
}

fn learn(
    optimizer: &mut Optimizer,
    layout: &Layout,
    samples: &[Sample],
    rate: f32,
    so_far: &mut Progress,
) {
    const SAMPLES_PER_TASK: usize = 64;

    let mut gradients = vec![Gradient::default(); BATCH];
    for batch in samples.chunks(BATCH) {
        let left = 1.0 - so_far.done as f32 / so_far.total as f32;
        so_far.done += batch.len() as u64;
        let rounded = left < ROUNDED_SHARE;
        let gradients = &mut gradients[..batch.len()];
        let tasks =
            gradients.par_chunks_mut(SAMPLES_PER_TASK).zip(batch.par_chunks(SAMPLES_PER_TASK));
        tasks.for_each(|(gradients, samples)| {
            backpropagation::run(optimizer, layout, samples, rounded, gradients);
        });
        optimizer.update(layout, gradients, rate * left.min(so_far.done as f32 / WARM_UP));
    }
    optimizer.symmetrize(layout);
}
