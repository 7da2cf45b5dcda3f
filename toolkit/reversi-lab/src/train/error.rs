use std::{io, path::PathBuf};

use reversi_eval::LoadError;
use reversi_search::SetupError;

/// Why a training step could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// A file or folder could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
    /// A file is cut short, altered or of another kind.
    #[error("{}: the file is damaged or of another kind; remove it, and the step that made it will do so again", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
    },
    /// A file comes from a later version of this crate.
    #[error("{}: the file has version {version}, which is too new for this program", path.display())]
    #[non_exhaustive]
    UnknownVersion {
        /// The file.
        path: PathBuf,
        /// Its version.
        version: u32,
    },
    /// Work that was saved by another job is in the way.
    #[error("{}: made with other settings or data; repeat those, or save this run elsewhere", path.display())]
    #[non_exhaustive]
    OtherSettings {
        /// The saved work.
        path: PathBuf,
    },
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
    #[error("cannot start {threads} threads")]
    #[non_exhaustive]
    Threads {
        /// The number asked for.
        threads: usize,
    },
    /// An evaluator's file cannot be used.
    #[error(transparent)]
    Evaluator(#[from] LoadError),
    /// An evolved tree was to be fitted.
    #[error("a tree has no weights to fit")]
    NoWeights,
    /// The evaluator in a file cannot hold an error model.
    #[error("{}: only networks and pattern weights hold an error model", path.display())]
    #[non_exhaustive]
    NoErrorModel {
        /// The file.
        path: PathBuf,
    },
}

impl TrainError {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> TrainError {
        |cause| TrainError::Io { path: path.into(), cause }
    }
}
