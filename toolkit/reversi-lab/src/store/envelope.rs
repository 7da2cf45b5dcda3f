//! The frame around every file that training, evolution and proofs save. `docs/formats.md` has its layout.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use super::FileError;
use crate::OutputFile;

const VERSION: u32 = 1;

/// The first eight bytes, which tell the kind of file.
pub(crate) type Magic = &'static [u8; 8];

pub(crate) struct Envelope {
    /// The fingerprint of the settings that made the file.
    pub(crate) job: u64,
    /// Which piece of the job this is.
    pub(crate) index: u64,
    /// The games, positions or epochs that went into it.
    pub(crate) amount: u64,
    pub(crate) body: Vec<u8>,
}

impl Envelope {
    pub(crate) fn write(&self, path: &Path, magic: Magic) -> Result<(), FileError> {
        OutputFile::replace_with_parts(path, &[&self.header(magic), &self.body])
            .map_err(FileError::io(path))
    }

    pub(crate) fn write_if_missing(&self, path: &Path, magic: Magic) -> Result<(), FileError> {
        OutputFile::write_if_missing(path, &[&self.header(magic), &self.body[..]].concat())
            .map_err(FileError::io(path))
    }

    fn header(&self, magic: Magic) -> Vec<u8> {
        let fields = [self.job, self.index, self.amount].map(u64::to_le_bytes);
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(fields.as_flattened());
        checksum.update(&self.body);
        let checksum = checksum.finalize().to_le_bytes();
        [magic, &VERSION.to_le_bytes()[..], &checksum, fields.as_flattened()].concat()
    }

    pub(crate) fn read(path: &Path, magic: Magic) -> Result<Envelope, FileError> {
        let bytes = read_if_kind(path, magic).map_err(FileError::io(path))?;
        let damaged = || FileError::Damaged { path: path.into() };

        let (version, rest) =
            bytes.strip_prefix(magic).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
        match u32::from_le_bytes(*version) {
            VERSION => {}
            0 => return Err(damaged()),
            version => return Err(FileError::UnknownVersion { path: path.into(), version }),
        }
        let (checksum, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        match rest.as_chunks().0 {
            &[job, index, amount, ..] if crc32fast::hash(rest) == u32::from_le_bytes(*checksum) => {
                let [job, index, amount] = [job, index, amount].map(u64::from_le_bytes);
                Ok(Envelope { job, index, amount, body: rest[24..].to_vec() })
            }
            _ => Err(damaged()),
        }
    }

    /// What an earlier run of the same job saved here, if anything.
    pub(crate) fn resume(
        path: &Path,
        magic: Magic,
        job: u64,
    ) -> Result<Option<Envelope>, FileError> {
        match Envelope::read(path, magic) {
            Ok(saved) if saved.job == job => Ok(Some(saved)),
            Ok(_) => Err(FileError::OtherSettings { path: path.into() }),
            Err(FileError::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// A file of another kind may be of any size, so only its start is read.
fn read_if_kind(path: &Path, magic: Magic) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(magic.len() as u64).read_to_end(&mut bytes)?;
    if bytes == magic {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
