//! The one way in which writers keep out of each other's way.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::PathBuf,
    thread,
    time::Duration,
};

use same_file::Handle;

/// A lock on an empty file, which goes with this value. The system frees the lock of a dead process.
///
/// No file with data is ever locked, because on Windows and its shares nobody else could read it.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    handle: Handle,
    /// Some file systems have no locks, and writing must still work there.
    pub(crate) is_exclusive: bool,
}

/// What to do while another writer has the lock.
#[derive(Clone, Copy)]
pub(crate) enum IfBusy {
    Wait,
    Refuse,
}

impl Lock {
    pub(crate) fn take(path: PathBuf, if_busy: IfBusy) -> io::Result<Lock> {
        /// This is what a removed file gives on Unix, on NFS and on Windows.
        const REMOVED: [ErrorKind; 3] =
            [ErrorKind::NotFound, ErrorKind::StaleNetworkFileHandle, ErrorKind::PermissionDenied];

        loop {
            let file =
                patiently(|| File::options().read(true).append(true).create(true).open(&path))?;
            let is_exclusive = match (file.try_lock(), if_busy) {
                (Ok(()), _) => true,
                (Err(TryLockError::Error(_)), _) => false,
                (Err(TryLockError::WouldBlock), IfBusy::Wait) => file.lock().is_ok(),
                (Err(TryLockError::WouldBlock), IfBusy::Refuse) => {
                    let message = "another process is writing this file";
                    return Err(io::Error::new(ErrorKind::ResourceBusy, message));
                }
            };
            // The writer before us may have removed the file, and a lock on that keeps nobody out.
            match Handle::from_file(file).and_then(|own| Ok((own, Handle::from_path(&path)?))) {
                Ok((handle, named)) if handle == named => {
                    return Ok(Lock { path, handle, is_exclusive });
                }
                Err(error) if !REMOVED.contains(&error.kind()) => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file with content is somebody's own, and an empty one that stays does no harm.
        if self.handle.as_file().metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Windows may refuse to replace a file, or to reuse a removed one's name, while a program has it open.
pub(crate) fn patiently<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    /// These are `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_DELETE_PENDING`.
    const IN_USE: [Option<i32>; 3] = [Some(5), Some(32), Some(303)];

    for _ in 0..200 {
        match attempt() {
            Err(error) if cfg!(windows) && IN_USE.contains(&error.raw_os_error()) => {
                thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
    attempt()
}
