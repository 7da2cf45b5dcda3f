use std::{
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

/// Writes a file in one step, so that a kill or a full disk leaves the old one whole.
pub(crate) fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.commit()
}
