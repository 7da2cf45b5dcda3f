use std::path::PathBuf;

use reversi_search::SetupError;

use crate::{FileError, ThreadError};

/// Why a training step could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// A file of data or a checkpoint cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// A folder that should hold labelled positions has none.
    #[error("{}: holds no training data", path.display())]
    #[non_exhaustive]
    NoData {
        /// The folder.
        path: PathBuf,
    },
    /// There are too few positions to learn from.
    #[error("there are too few positions to learn from")]
    TooFewPositions,
    /// A feature of a linear evaluator gave a value that is not finite.
    #[error("a feature gave a value that is not finite")]
    NotFinite,
    /// No search could be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The system refused the threads.
    #[error(transparent)]
    Threads(#[from] ThreadError),
}
