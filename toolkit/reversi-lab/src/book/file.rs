use std::{
    fs::{File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use reversi_search::book::{Book, FormatError};

use crate::{
    OutputFile,
    output_file::{follow_links, open_for_change, with_suffix},
};

/// The sole right to change a book file, until this is dropped. Readers need none.
///
/// It is a lock on the empty file `BOOK.lock`, which stays behind. The system frees the lock if the process dies.
#[derive(Debug)]
pub struct BookFile {
    path: PathBuf,
    _lock: File,
}

/// A book file that cannot be opened or saved, with its path and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("another process is changing this book; wait for it, or work on a copy and merge them")]
    InUse,
}

impl FileError {
    /// Whether another process has the file open for changes.
    pub fn is_in_use(&self) -> bool {
        matches!(self.cause, Cause::InUse)
    }
}

impl BookFile {
    /// Takes the right to a file, and reads its book. If there is no such file yet, that is empty.
    ///
    /// # Errors
    ///
    /// If another process has the right, or the file is read-only, cannot be read or is no book.
    pub fn open(path: impl AsRef<Path>) -> Result<(BookFile, Book), FileError> {
        let path = path.as_ref();
        BookFile::lock_and_read(path).map_err(|cause| FileError { path: path.into(), cause })
    }

    fn lock_and_read(path: &Path) -> Result<(BookFile, Book), Cause> {
        // All links to a file must meet at one lock.
        let path = follow_links(path)?;
        // A file that cannot be saved is refused before the work, not after it.
        open_for_change(&path)?;
        let lock_path = with_suffix(&path, ".lock");
        let lock = File::options().create(true).append(true).read(true).open(lock_path)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Cause::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        let book = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Book::default(),
            file => Book::read(file?)?,
        };
        Ok((BookFile { path, _lock: lock }, book))
    }

    /// Replaces the file in one step, so that a kill or a full disk leaves the last book that was saved.
    ///
    /// # Errors
    ///
    /// If the new file cannot be written.
    pub fn save(&self, book: &Book) -> Result<(), FileError> {
        OutputFile::replace(&self.path, &book.to_bytes())
            .map_err(|error| FileError { path: self.path.clone(), cause: error.into() })
    }
}
