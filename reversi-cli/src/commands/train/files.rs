//! The steps of training for an evaluator of any kind, from and to its file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use reversi_eval::AnyEvaluator;

use super::{Calibration, Dataset, Fit, Progress, TrainError, dataset};
use crate::{OutputFile, output_file::with_suffix};

/// What a [`Fit`] is to make.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Target<'a> {
    /// Pattern tables, from nothing.
    Patterns,
    /// A network, from random weights.
    Network,
    /// More of this kind: a network or patterns from their weights, or a linear evaluator from its features.
    Like(&'a AnyEvaluator),
}

impl Fit {
    /// Fits an evaluator to the data in some folders, and saves it.
    ///
    /// Until it is saved, the fit has its checkpoint in `FILE.checkpoint`.
    ///
    /// # Errors
    ///
    /// As for [`patterns`](Fit::patterns), and if the file cannot be written, is part of the
    /// data, or the target is a tree.
    pub fn save_to(
        &self,
        path: &Path,
        target: Target<'_>,
        folders: &[PathBuf],
        progress: impl FnMut(Progress),
    ) -> Result<AnyEvaluator, TrainError> {
        let files =
            folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|file| file.path());
        let data = files.filter(|file| file.extension() == Some(dataset::EXTENSION.as_ref()));
        OutputFile::check_distinct(path, data).map_err(TrainError::io(path))?;

        let checkpoint = with_suffix(path, ".checkpoint");
        let (fit, data) = (self.clone().with_checkpoint(&checkpoint), || Dataset::load(folders));
        let evaluator: AnyEvaluator = match target {
            Target::Patterns => fit.patterns(&data()?, progress)?.into(),
            Target::Network => fit.network(None, folders, progress)?.into(),
            Target::Like(AnyEvaluator::Patterns(old)) => {
                fit.refine(old, &data()?, progress)?.into()
            }
            Target::Like(AnyEvaluator::Linear(old)) => fit.linear(old, &data()?, progress)?.into(),
            Target::Like(AnyEvaluator::Network(old)) => {
                fit.network(Some(old), folders, progress)?.into()
            }
            Target::Like(_) => return Err(TrainError::NoWeights),
        };
        OutputFile::replace(path, &evaluator.to_bytes()).map_err(TrainError::io(path))?;
        // A fit of no epochs has no checkpoint.
        if checkpoint.exists() {
            fs::remove_file(&checkpoint).map_err(TrainError::io(checkpoint))?;
        }
        Ok(evaluator)
    }
}

impl Calibration {
    /// Gives the network or the patterns in a file a new error model, measured on the data in some folders.
    ///
    /// The measurements are kept in the folder `FILE.calibration`.
    ///
    /// # Errors
    ///
    /// As for [`run`](Calibration::run), and if the file is unusable or holds another kind of evaluator.
    pub fn update_file(
        &self,
        path: &Path,
        folders: &[PathBuf],
        progress: impl Fn(Progress) + Sync,
    ) -> Result<(), TrainError> {
        let with_model = |evaluator: AnyEvaluator, model| {
            evaluator.with_error_model(model).ok_or(TrainError::NoErrorModel { path: path.into() })
        };
        let bare = with_model(AnyEvaluator::load(path)?, None)?;
        let data = Dataset::load_held_out(folders)?;
        let model = self.run(bare.clone(), &data, &with_suffix(path, ".calibration"), progress)?;
        let calibrated = with_model(bare, Some(model))?;
        OutputFile::replace(path, &calibrated.to_bytes()).map_err(TrainError::io(path))
    }
}
