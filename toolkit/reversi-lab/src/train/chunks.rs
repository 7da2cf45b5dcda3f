//! A long job as numbered files. Each depends only on its number, so any thread
//! or machine may make it, and a finished one is never made again.

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::{Progress, TrainError};
use crate::{
    FileError, Shard,
    store::{Envelope, Magic},
    workers::thread_pool,
};

pub(super) struct Chunks<'a> {
    pub(super) folder: &'a Path,
    pub(super) extension: &'static str,
    pub(super) magic: Magic,
    pub(super) job: u64,
    /// The number of games or positions in the job.
    pub(super) total: u64,
    pub(super) per_chunk: u64,
    pub(super) shard: Shard,
}

impl Chunks<'_> {
    /// Saves what `make` gives for each range of items that has no file yet.
    pub(super) fn complete(
        &self,
        threads: usize,
        progress: &(dyn Fn(Progress) + Sync),
        make: &(dyn Fn(Range<u64>) -> Result<Vec<u8>, TrainError> + Sync),
    ) -> Result<(), TrainError> {
        fs::create_dir_all(self.folder).map_err(FileError::io(self.folder))?;
        let size = |index| self.items(index).end - self.items(index).start;
        let (total, done) = (self.items_in_shard(), AtomicU64::new(0));

        let complete_one = |index| {
            let (path, amount) = (self.path(index), size(index));
            // The last chunk of a shorter run is made again, in full.
            if Envelope::resume(&path, self.magic, self.job)?
                .is_none_or(|saved| saved.amount < amount)
            {
                Envelope { job: self.job, index, amount, body: make(self.items(index))? }
                    .write(&path, self.magic)?;
            }
            progress(Progress { done: done.fetch_add(amount, Relaxed) + amount, total });
            Ok(())
        };
        thread_pool(threads)?.install(|| self.indices().par_bridge().try_for_each(complete_one))
    }

    pub(super) fn indices(&self) -> impl Iterator<Item = u64> + Send {
        (0..self.total.div_ceil(self.per_chunk)).filter(|&index| self.shard.contains(index))
    }

    pub(super) fn path(&self, index: u64) -> PathBuf {
        self.folder.join(format!("{index:06}.{}", self.extension))
    }

    fn items_in_shard(&self) -> u64 {
        let (full, rest) = (self.total / self.per_chunk, self.total % self.per_chunk);
        self.shard.size_of(full) * self.per_chunk + if self.shard.contains(full) { rest } else { 0 }
    }

    fn items(&self, index: u64) -> Range<u64> {
        index * self.per_chunk..self.total.min((index + 1).saturating_mul(self.per_chunk))
    }
}
