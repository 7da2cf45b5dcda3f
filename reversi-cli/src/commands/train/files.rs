//! The steps of training, from and to an evaluator's file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use reversi_eval::{AnyEvaluator, Linear, Network, Patterns};
use reversi_lab::{
    OutputFile,
    train::{Calibration, Dataset, Fit, Progress},
};

use crate::output::{about, with_suffix};

/// The kind of evaluator that a fit makes, with any earlier one that it starts from.
pub(super) enum Start<'a> {
    Network(Option<&'a Network>),
    Patterns(Option<&'a Patterns>),
    Linear(&'a Linear),
}

/// Until the evaluator is saved, the fit has its checkpoint in `FILE.checkpoint`.
pub(super) fn fit(
    fit: Fit,
    start: Start<'_>,
    path: &Path,
    folders: &[PathBuf],
    progress: impl FnMut(Progress),
) -> Result<AnyEvaluator> {
    let files = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|file| file.path());
    let data = files.filter(|file| file.extension() == Some(Dataset::EXTENSION.as_ref()));
    OutputFile::check_distinct(path, data).with_context(about(path))?;

    let checkpoint = with_suffix(path, ".checkpoint");
    let fit = fit.with_checkpoint(&checkpoint);
    let evaluator: AnyEvaluator = match start {
        Start::Network(earlier) => fit.network(earlier, folders, progress)?.into(),
        Start::Patterns(earlier) => {
            fit.patterns(earlier, &Dataset::load(folders)?, progress)?.into()
        }
        Start::Linear(features) => fit.linear(features, &Dataset::load(folders)?, progress)?.into(),
    };
    OutputFile::replace(path, &evaluator.to_bytes()).with_context(about(path))?;
    // A fit of no epochs has no checkpoint.
    if checkpoint.exists() {
        fs::remove_file(&checkpoint).with_context(about(&checkpoint))?;
    }
    Ok(evaluator)
}

/// Gives the weights in a file a new error model. The measurements are kept in `FILE.calibration`.
pub(super) fn calibrate(
    calibration: &Calibration,
    path: &Path,
    folders: &[PathBuf],
    progress: impl Fn(Progress) + Sync,
) -> Result<()> {
    let with_model = |evaluator: AnyEvaluator, model| {
        let changed = evaluator.with_error_model(model);
        changed
            .context("only networks and pattern weights hold an error model")
            .with_context(about(path))
    };
    let bare = with_model(AnyEvaluator::load(path)?, None)?;
    let data = Dataset::load_held_out(folders)?;
    let model =
        calibration.run(bare.clone(), &data, &with_suffix(path, ".calibration"), progress)?;
    OutputFile::replace(path, &with_model(bare, Some(model))?.to_bytes()).with_context(about(path))
}
