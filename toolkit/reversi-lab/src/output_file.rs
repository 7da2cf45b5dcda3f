//! The one way in which the crates and the command write a file.

use std::{
    ffi::OsString,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

use crate::lock::{IfBusy, Lock, patiently};

/// New content for a file, whose old content stays whole until [`commit`](OutputFile::commit).
///
/// The content goes to `.NAME.partial` beside the file, which then takes the file's place and its
/// permissions. If a kill leaves that behind, the next writer removes it. Symbolic links are
/// followed, pipes and devices are written through, and a read-only file is refused.
/// A file has one writer at a time, wherever the file system has locks. The lock is on
/// `.NAME.lock`, so the file itself can always be read.
///
/// ```
/// use std::{fs, io::Write};
/// use reversi_lab::OutputFile;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.txt");
/// OutputFile::replace(&path, b"f5d6\n")?;
///
/// let mut file = OutputFile::create(&path)?;
/// file.write_all(b"c4e3\n")?;
/// assert_eq!(fs::read(&path)?, b"f5d6\n");
/// file.commit()?;
/// assert_eq!(fs::read(&path)?, b"c4e3\n");
/// # Ok::<_, std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    state: State,
    _lock: Option<Lock>,
}

#[derive(Debug)]
enum State {
    /// A pipe or a device has no content to keep.
    Stream,
    Partial {
        partial: PathBuf,
        target: PathBuf,
    },
    /// The file has taken its place, and is whole up to this length.
    Committed {
        length: u64,
    },
}

impl OutputFile {
    /// Begins new content for a file. Dropping the value discards whatever has not been committed.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or with [`ErrorKind::ResourceBusy`] if it has another writer.
    pub fn create(path: impl AsRef<Path>) -> io::Result<OutputFile> {
        OutputFile::open(path.as_ref(), IfBusy::Refuse)
    }

    /// Gives a file this content in one step, after waiting for any other writer.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. It is then unchanged.
    pub fn replace(path: impl AsRef<Path>, content: &[u8]) -> io::Result<()> {
        OutputFile::replace_with_parts(path.as_ref(), &[content])
    }

    /// Refuses an output that is one of the inputs, under whatever name. An input of `-` is standard input.
    ///
    /// # Errors
    ///
    /// With [`ErrorKind::InvalidInput`], if it is.
    pub fn check_distinct(
        output: impl AsRef<Path>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> io::Result<()> {
        let message = "this file is also an input; name another";
        match inputs.into_iter().any(|input| is_same(output.as_ref(), input.as_ref())) {
            true => Err(io::Error::new(ErrorKind::InvalidInput, message)),
            false => Ok(()),
        }
    }

    pub(crate) fn replace_with_parts(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
        let mut file = OutputFile::open(path, IfBusy::Wait)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.commit()
    }

    /// Gives a file this content unless it exists. Of several writers at once, only one does so.
    pub(crate) fn write_if_missing(path: &Path, content: &[u8]) -> io::Result<()> {
        let mut file = OutputFile::open(path, IfBusy::Wait)?;
        let State::Partial { partial, target } = &file.state else { return Ok(()) };
        file.file.write_all(content)?;
        sync(&file.file)?;
        // A link never replaces a file, even without locks. Without links, the lock has to do.
        if fs::hard_link(partial, target).is_err() && !target.try_exists()? {
            file.commit()?;
        }
        Ok(())
    }

    /// Makes all that has been written the file's content. More may be written and committed after it.
    ///
    /// # Errors
    ///
    /// If the content cannot be stored.
    pub fn commit(&mut self) -> io::Result<()> {
        match &self.state {
            State::Stream => return Ok(()),
            State::Partial { partial, target } => {
                sync(&self.file)?;
                patiently(|| fs::rename(partial, target))?;
            }
            State::Committed { .. } => {}
        }
        self.state = State::Committed { length: self.file.metadata()?.len() };
        Ok(())
    }

    fn open(path: &Path, if_busy: IfBusy) -> io::Result<OutputFile> {
        let old = match open_for_change(path)? {
            Some(file) if is_stream(&file)? => {
                return Ok(OutputFile { file, state: State::Stream, _lock: None });
            }
            old => old.map(|file| file.metadata()).transpose()?,
        };
        let target = follow_links(path)?;
        let lock = Lock::take(hidden_beside(&target, "lock")?, if_busy)?;
        let partial = match lock.is_exclusive {
            true => hidden_beside(&target, "partial")?,
            // Writers that cannot take turns must not share a partial file.
            false => {
                hidden_beside(&target, &format!("{:x}.partial", RandomState::new().hash_one(())))?
            }
        };
        // One that is in the way was left by a dead writer.
        let _ = fs::remove_file(&partial);
        let file = patiently(|| File::create_new(&partial))?;
        if let Some(old) = old {
            take_attributes(&file, &old);
        }
        Ok(OutputFile { file, state: State::Partial { partial, target }, _lock: Some(lock) })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        // If this fails, the next writer clears the partial file, and a reader names the half line.
        let _ = match &self.state {
            State::Partial { partial, .. } => fs::remove_file(partial),
            &State::Committed { length }
                if self.file.metadata().is_ok_and(|now| now.len() > length) =>
            {
                self.file.set_len(length)
            }
            _ => Ok(()),
        };
    }
}

/// Pipes and devices hold nothing that could be replaced, and opening one may block.
fn is_same(file: &Path, input: &Path) -> bool {
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(file)
}

/// Opens a file if it exists, and fails if it must not be changed. That goes for the superuser too.
pub(crate) fn open_for_change(path: &Path) -> io::Result<Option<File>> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(old) if old.is_file() && old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        }
        _ => patiently(|| File::options().append(true).open(path)).map(Some),
    }
}

/// The path that a chain of symbolic links ends at. Unlike in `fs::canonicalize`, that need not exist.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;

    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match path.read_link() {
            Ok(target) => path.set_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("the symbolic links form a loop"))
}

fn hidden_beside(file: &Path, extension: &str) -> io::Result<PathBuf> {
    let mut name = OsString::from(".");
    name.push(file.file_name().ok_or(ErrorKind::InvalidFilename)?);
    name.push(format!(".{extension}"));
    Ok(file.with_file_name(name))
}

/// `/dev/stdout` may lead to a plain file, and replacing that would lose what else is printed.
/// This takes an open file, because macOS may not let that name be opened for reading.
fn is_stream(file: &File) -> io::Result<bool> {
    match file.metadata() {
        Ok(metadata) if metadata.is_file() => {}
        Ok(_) => return Ok(true),
        // A device such as `NUL` gives `ERROR_INVALID_FUNCTION` or `ERROR_INVALID_PARAMETER`.
        Err(error) if cfg!(windows) && matches!(error.raw_os_error(), Some(1 | 87)) => {
            return Ok(true);
        }
        Err(error) => return Err(error),
    }
    let handle = Handle::from_file(file.try_clone()?)?;
    Ok([Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|stream| stream == handle))
}

/// Stores a file as firmly as its file system can. A share may lack the full sync of macOS, or any.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    let lacking = {
        use rustix::io::Errno;
        [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::INVAL]
            .map(Errno::raw_os_error)
    };
    // These are `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
    #[cfg(not(unix))]
    let lacking = [1, 50];
    let is_lacking = |error: &io::Error| lacking.map(Some).contains(&error.raw_os_error());

    let synced = file.sync_all();
    #[cfg(unix)]
    let synced = match synced {
        Err(error) if is_lacking(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|error| if is_lacking(&error) { Ok(()) } else { Err(error) })
}

/// Only the superuser may give a file away, and some file systems have no permissions.
fn take_attributes(new: &File, old: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()));
    }
    let _ = new.set_permissions(old.permissions());
}
