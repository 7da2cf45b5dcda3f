//! The steps of training, from and to an evaluator's file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use reversi_eval::{AnyEvaluator, Linear, Network, Patterns};
use reversi_lab::{
    FileError, OutputFile,
    train::{Calibration, Dataset, Fit, TrainError},
};

use super::bar;
use crate::output::{about, with_suffix};

/// The kind of evaluator that a fit makes, with any earlier one that it starts from.
pub(super) enum Start<'a> {
    Network(Option<&'a Network>),
    Patterns(Option<&'a Patterns>),
    Linear(&'a Linear),
}

/// The file is written once, when it is ready. Until then, the work is kept in `FILE.checkpoint`
/// and `FILE.calibration`, so even a fit that starts from the same file can resume.
pub(super) fn fit(
    fit: Fit,
    start: Start<'_>,
    calibration: Option<&Calibration>,
    path: &Path,
    folders: &[PathBuf],
) -> Result<AnyEvaluator> {
    let data = folders.iter().flat_map(|folder| files_in(folder, Dataset::EXTENSION));
    OutputFile::check_distinct(path, data).with_context(about(path))?;

    let checkpoint = with_suffix(path, ".checkpoint");
    let fit = fit.with_checkpoint(&checkpoint);
    let progress = bar("samples");
    let mut evaluator: AnyEvaluator = match start {
        Start::Network(earlier) => fit.network(earlier, folders, progress)?.into(),
        Start::Patterns(earlier) => {
            fit.patterns(earlier, &Dataset::load(folders)?, progress)?.into()
        }
        Start::Linear(features) => fit.linear(features, &Dataset::load(folders)?, progress)?.into(),
    };
    // A linear evaluator's file has no place for an error model.
    if let Some(calibration) = calibration
        && !matches!(start, Start::Linear(_))
    {
        let (data, folder) = (Dataset::load_held_out(folders)?, measurements(path));
        let measure = || calibration.run(evaluator.clone(), &data, &folder, bar("positions"));
        let model = match measure() {
            // Those measurements are of weights that this fit replaces.
            Err(TrainError::File(FileError::OtherSettings { .. })) => {
                remove_measurements(path);
                measure()
            }
            model => model,
        };
        let model = model.context("cannot calibrate; --no-calibration saves the fit as it is")?;
        evaluator = evaluator.with_error_model(Some(model)).expect("it is not linear");
    }
    save(&evaluator, path)?;
    // A fit of no epochs has no checkpoint.
    if checkpoint.exists() {
        fs::remove_file(&checkpoint).with_context(about(&checkpoint))?;
    }
    Ok(evaluator)
}

/// Gives the weights in a file a new error model. Until then, the work is kept in `FILE.calibration`.
pub(super) fn calibrate(calibration: &Calibration, path: &Path, folders: &[PathBuf]) -> Result<()> {
    let with_model = |evaluator: AnyEvaluator, model| {
        let changed = evaluator.with_error_model(model);
        changed
            .context("only networks and pattern weights hold an error model")
            .with_context(about(path))
    };
    let bare = with_model(AnyEvaluator::load(path)?, None)?;
    let data = Dataset::load_held_out(folders)?;
    let model = calibration.run(bare.clone(), &data, &measurements(path), bar("positions"))?;
    save(&with_model(bare, Some(model))?, path)
}

fn save(evaluator: &AnyEvaluator, path: &Path) -> Result<()> {
    OutputFile::replace(path, &evaluator.to_bytes()).with_context(about(path))?;
    remove_measurements(path);
    Ok(())
}

fn measurements(weights: &Path) -> PathBuf {
    with_suffix(weights, ".calibration")
}

/// They would stand in the way of the next calibration, which names any that stay.
/// The folder stays if it holds anything else.
fn remove_measurements(weights: &Path) {
    let folder = measurements(weights);
    for file in files_in(&folder, "depths") {
        let _ = fs::remove_file(file);
    }
    let _ = fs::remove_dir(folder);
}

fn files_in(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    files.filter(move |file| file.extension() == Some(extension.as_ref()))
}
