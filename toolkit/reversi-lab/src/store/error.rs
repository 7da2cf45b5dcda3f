use std::{io, path::PathBuf};

use reversi_search::book::{Format, FormatError};

/// A file or folder of an experiment that cannot be used, with its path and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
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
    /// A file that should be a book is none, or a damaged one.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Book {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: FormatError,
    },
    /// A book that should be changed belongs to another program.
    #[error("{}: this is {format}'s book, which is only read; merge it into a new book, and change that", path.display())]
    #[non_exhaustive]
    ForeignBook {
        /// The file.
        path: PathBuf,
        /// Its format.
        format: Format,
    },
    /// Another process has the right to change a book.
    #[error("{}: another process is changing this book; wait for it, or work on a copy and merge them", path.display())]
    #[non_exhaustive]
    InUse {
        /// The book's file.
        path: PathBuf,
    },
}

impl FileError {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> FileError {
        |cause| FileError::Io { path: path.into(), cause }
    }
}
