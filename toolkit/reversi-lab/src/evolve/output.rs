//! An evolution that keeps its best tree in a file.

use std::{fs, io, path::Path};

use super::{Evolution, EvolveError, Generation};
use crate::{
    OutputFile,
    output_file::{is_same_output, with_suffix},
    train::TrainError,
};

impl Evolution {
    /// Does as [`run`](Evolution::run), and saves the best tree of each generation to a file.
    ///
    /// Without a checkpoint of its own, the run keeps one in `FILE.checkpoint` until it ends.
    ///
    /// # Errors
    ///
    /// As for that, and if the file cannot be written or is the checkpoint.
    pub fn save_to(
        &self,
        path: &Path,
        mut handle: impl FnMut(&Generation) -> io::Result<()>,
    ) -> Result<Generation, EvolveError> {
        let checkpoint =
            self.checkpoint.clone().unwrap_or_else(|| with_suffix(path, ".checkpoint"));
        if is_same_output(&checkpoint, path) {
            let cause = io::Error::other("the checkpoint and the tree need a file each");
            return Err(TrainError::io(path)(cause).into());
        }
        let save = |generation: &Generation| {
            let tree = format!("{}\n", generation.best());
            OutputFile::replace(path, tree.as_bytes()).map_err(TrainError::io(path))
        };
        let last = self.clone().with_checkpoint(&checkpoint).run(|generation| {
            save(generation).map_err(io::Error::other)?;
            handle(generation)
        })?;
        // A run that was already complete has handled no generation.
        save(&last)?;
        if self.checkpoint.is_none() {
            fs::remove_file(&checkpoint).map_err(TrainError::io(checkpoint))?;
        }
        Ok(last)
    }
}
