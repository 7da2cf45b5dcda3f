//! The files of labelled positions in some folders.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use super::{
    Dataset, Sample, TrainError,
    dataset::{MAGIC, SAMPLE_BYTES},
};
use crate::{FileError, store::Envelope};

/// The order of the files does not depend on that of the folders, and one that is there twice counts once.
pub(super) struct Corpus(Vec<Piece>);

/// One file, whose samples stay on disk until they are wanted.
pub(super) struct Piece {
    path: PathBuf,
    games: u64,
    /// This many of its samples are not held out.
    pub(super) training: u64,
    pub(super) checksum: u32,
}

impl Corpus {
    /// Reads every file once, so that a damaged one is named before any work is done.
    pub(super) fn open(
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Corpus, TrainError> {
        let mut pieces = BTreeMap::<_, Piece>::new();
        for folder in folders {
            for path in sample_files(folder.as_ref())? {
                let Envelope { job, index, amount: games, body } = Envelope::read(&path, MAGIC)?;
                if pieces.get(&(job, index)).is_none_or(|known| known.games < games) {
                    let samples = decode(&body, &path)?;
                    let training =
                        samples.iter().filter(|sample| !sample.is_held_out()).count() as u64;
                    pieces.insert(
                        (job, index),
                        Piece { path, games, training, checksum: crc32fast::hash(&body) },
                    );
                }
            }
        }
        Ok(Corpus(pieces.into_values().collect()))
    }

    pub(super) fn pieces(&self) -> &[Piece] {
        &self.0
    }
}

impl Piece {
    pub(super) fn read(&self) -> Result<Vec<Sample>, TrainError> {
        decode(&Envelope::read(&self.path, MAGIC)?.body, &self.path)
    }
}

fn decode(body: &[u8], path: &Path) -> Result<Vec<Sample>, TrainError> {
    let samples = body.chunks(SAMPLE_BYTES).map(Sample::decode);
    samples.collect::<Option<_>>().ok_or_else(|| FileError::Damaged { path: path.into() }.into())
}

fn sample_files(folder: &Path) -> Result<Vec<PathBuf>, TrainError> {
    let list =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>();
    let mut paths = list().map_err(FileError::io(folder))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == Dataset::EXTENSION));
    if paths.is_empty() { Err(TrainError::NoData { path: folder.into() }) } else { Ok(paths) }
}
