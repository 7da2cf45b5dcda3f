use std::{
    fs::File,
    io::{BufRead, BufReader, ErrorKind},
    path::{Path, PathBuf},
};

use reversi_search::book::{Book, Format};

use crate::{
    FileError, OutputFile,
    lock::{IfBusy, Lock},
    output_file::{follow_links, open_for_change},
};

/// The sole right to change a book file, until this is dropped. Readers need none.
///
/// It is a lock on the empty file `BOOK.lock`, wherever the file system has locks.
/// The system frees the lock if the process dies.
#[derive(Debug)]
pub struct BookFile {
    path: PathBuf,
    _lock: Lock,
}

impl BookFile {
    /// Takes the right to a file, and reads its book. If there is no such file yet, that is empty.
    ///
    /// # Errors
    ///
    /// If another process has the right, or the file is read-only, cannot be read or is no book.
    /// Another program's book is refused too, since saving would change its format.
    pub fn open(path: impl AsRef<Path>) -> Result<(BookFile, Book), FileError> {
        let name = path.as_ref();
        // All links to a file must meet at one lock.
        let path = follow_links(name).map_err(FileError::io(name))?;
        // A file that cannot be saved is refused before the work, not after it.
        open_for_change(&path).map_err(FileError::io(name))?;
        let mut lock_name = path.clone().into_os_string();
        lock_name.push(".lock");
        let lock =
            Lock::take(lock_name.into(), IfBusy::Refuse).map_err(|cause| match cause.kind() {
                ErrorKind::ResourceBusy => FileError::InUse { path: name.into() },
                _ => FileError::io(name)(cause),
            })?;
        let book = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Book::default(),
            file => read_own(file.map_err(FileError::io(name))?, name)?,
        };
        Ok((BookFile { path, _lock: lock }, book))
    }

    /// Replaces the file in one step, so that a kill or a full disk leaves the last book that was saved.
    ///
    /// # Errors
    ///
    /// If the new file cannot be written.
    pub fn save(&self, book: &Book) -> Result<(), FileError> {
        OutputFile::replace(&self.path, &book.to_bytes()).map_err(FileError::io(&self.path))
    }
}

fn read_own(file: File, name: &Path) -> Result<Book, FileError> {
    let mut source = BufReader::new(file);
    match Format::of(source.fill_buf().map_err(FileError::io(name))?) {
        None | Some(Format::Native) => {
            Book::read(source).map_err(|cause| FileError::Book { path: name.into(), cause })
        }
        Some(format) => Err(FileError::ForeignBook { path: name.into(), format }),
    }
}
