//! A book as bytes, in our format or another program's. `docs/formats.md` has the layouts.

mod edax;
mod egaroucid;
mod foreign;
mod native;

use std::{
    fmt,
    fs::File,
    io::{self, BufReader, ErrorKind, Read},
    path::{Path, PathBuf},
};

use reversi_core::{Bitboard, Board};

use super::Book;

/// The layout of a book file. It prints as the name of the program that it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Ours, and the only one that holds all that a [`Book`] knows.
    #[default]
    Native,
    /// Edax's `book.dat`. It has whole discs, and no counts of games.
    Edax,
    /// Egaroucid's `.egbk3`. It has whole discs, and no counts of games.
    Egaroucid,
}

impl Format {
    /// The format of a file that starts with these bytes. Eight are enough.
    pub fn of(start: &[u8]) -> Option<Format> {
        match start.first_chunk()? {
            native::MAGIC => Some(Format::Native),
            edax::MAGIC => Some(Format::Edax),
            egaroucid::MAGIC => Some(Format::Egaroucid),
            _ => None,
        }
    }

    fn version(self) -> u32 {
        match self {
            Format::Native => native::VERSION,
            Format::Edax => edax::VERSION.into(),
            Format::Egaroucid => egaroucid::VERSION.into(),
        }
    }

    fn check_version(self, version: u32) -> Result<(), FormatError> {
        match version == self.version() {
            true => Ok(()),
            false => Err(FormatError::UnknownVersion { format: self, version }),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Format::Native => "reversi",
            Format::Edax => "Edax",
            Format::Egaroucid => "Egaroucid",
        })
    }
}

/// Why some bytes are no book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They could not be read.
    #[error(transparent)]
    Io(io::Error),
    /// They are a file of another kind.
    #[error("this is not an opening book")]
    NotABook,
    /// They come from another version of their program.
    #[error("the book has version {version} of {format}'s format, but this program reads version {}", format.version())]
    #[non_exhaustive]
    UnknownVersion {
        /// The file's format.
        format: Format,
        /// The file's version.
        version: u32,
    },
    /// They end too soon.
    #[error("the book is cut short")]
    Truncated,
    /// They fail their checksum, or go on after their last position.
    #[error("the book is damaged")]
    Damaged,
    /// They hold something that no book can.
    #[error("the book is damaged at its position {number}")]
    #[non_exhaustive]
    BadPosition {
        /// The position's place in the file, from 1.
        number: u32,
    },
}

/// A book file that cannot be used, with its path and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct BookError {
    path: PathBuf,
    cause: FormatError,
}

impl BookError {
    /// The system's error, if the file could not be read at all.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let FormatError::Io(error) = &self.cause { Some(error) } else { None }
    }
}

impl Book {
    /// The names that [`named`](Book::named) takes for no file, the best book first.
    pub const NAMES: &[&str] = &[
        #[cfg(feature = "bundled-book")]
        "bundled",
        "off",
    ];

    /// The book that a user names: `bundled`, `off` for an empty one, or a file.
    ///
    /// # Errors
    ///
    /// As for [`load`](Book::load).
    pub fn named(name_or_path: &str) -> Result<Book, BookError> {
        match name_or_path {
            #[cfg(feature = "bundled-book")]
            "bundled" => Ok(Book::bundled()),
            "off" => Ok(Book::default()),
            path => Book::load(path),
        }
    }

    /// Reads a book file of any [`Format`].
    ///
    /// # Errors
    ///
    /// As for [`read`](Book::read).
    pub fn load(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let book = File::open(&path).map_err(FormatError::Io).and_then(Book::read);
        book.map_err(|cause| BookError { path: path.as_ref().into(), cause })
    }

    /// Reads a book of any [`Format`], from a source that needs no buffer.
    ///
    /// # Errors
    ///
    /// If the source fails, or is not a whole book of a known version.
    pub fn read(source: impl Read) -> Result<Book, FormatError> {
        let source = &mut BufReader::new(source);
        let format = match take::<8>(source) {
            Err(FormatError::Truncated) => None,
            magic => Format::of(&magic?),
        };
        let book = match format.ok_or(FormatError::NotABook)? {
            Format::Native => native::read(source)?,
            Format::Edax => edax::read(source)?,
            Format::Egaroucid => egaroucid::read(source)?,
        };
        match take::<1>(source) {
            Err(FormatError::Truncated) => Ok(book),
            more => more.and(Err(FormatError::Damaged)),
        }
    }

    /// The contents of a book file. Equal books give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes_as(Format::Native)
    }

    /// The same in any format.
    pub fn to_bytes_as(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Native => native::write(self),
            Format::Edax => edax::write(self),
            Format::Egaroucid => egaroucid::write(self),
        }
    }
}

fn take<const N: usize>(source: &mut impl Read) -> Result<[u8; N], FormatError> {
    let mut bytes = [0; N];
    match source.read_exact(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(FormatError::Truncated),
        Err(error) => Err(FormatError::Io(error)),
    }
}

/// In every format, a position starts with the mover's discs and the opponent's.
fn decode_board(bytes: [u8; 16]) -> Option<Board> {
    let discs = u128::from_le_bytes(bytes);
    Board::new(Bitboard(discs as u64), Bitboard((discs >> 64) as u64)).ok()
}

fn encode_board(board: Board, bytes: &mut Vec<u8>) {
    bytes.extend(board.mover().0.to_le_bytes());
    bytes.extend(board.opponent().0.to_le_bytes());
}
