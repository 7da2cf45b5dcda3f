//! A book as bytes. `docs/formats.md` has the layout.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind, Read},
    path::{Path, PathBuf},
};

use reversi_core::{Bitboard, Board, Score, Square};

use super::{Book, Node};

const MAGIC: &[u8; 8] = b"RVOPENER";
const VERSION: u32 = 1;
const RECORD_BYTES: usize = 26;
const PER_DISC: u16 = 100;
const NO_EXIT: u8 = 64;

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
    /// They come from a later version of this crate.
    #[error("the book has version {version}, but this program reads version {VERSION}")]
    #[non_exhaustive]
    UnknownVersion {
        /// The file's version.
        version: u32,
    },
    /// They end too soon.
    #[error("the book is cut short")]
    Truncated,
    /// They fail their checksum, or hold something that no book can.
    #[error("the book is damaged")]
    Damaged,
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

    /// Reads a book file.
    ///
    /// # Errors
    ///
    /// As for [`read`](Book::read).
    pub fn load(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let book = File::open(&path).map_err(FormatError::Io).and_then(Book::read);
        book.map_err(|cause| BookError { path: path.as_ref().into(), cause })
    }

    /// Reads what [`to_bytes`](Book::to_bytes) wrote, from a source that needs no buffer.
    ///
    /// # Errors
    ///
    /// If the source fails, or is not a whole book of a known version.
    pub fn read(source: impl Read) -> Result<Book, FormatError> {
        let source = &mut BufReader::new(source);
        match take(source) {
            Ok(magic) if magic == *MAGIC => {}
            Err(error @ FormatError::Io(_)) => return Err(error),
            _ => return Err(FormatError::NotABook),
        }
        let version = u32::from_le_bytes(take(source)?);
        if version != VERSION {
            return Err(FormatError::UnknownVersion { version });
        }
        let count = u32::from_le_bytes(take(source)?);

        let (mut nodes, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
        for _ in 0..count {
            let record = take(source)?;
            checksum.update(&record);
            nodes.push(decode(&record).ok_or(FormatError::Damaged)?);
        }
        let book = Book { nodes: nodes.into_iter().collect() };
        let is_intact = u32::from_le_bytes(take(source)?) == checksum.finalize();
        let is_whole = book.len() == count as usize && take::<1>(source).is_err();
        if is_intact && is_whole { Ok(book) } else { Err(FormatError::Damaged) }
    }

    /// The contents of a book file. Equal books give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &(self.len() as u32).to_le_bytes()].concat();
        let header = bytes.len();
        for (&board, node) in &self.nodes {
            encode(board, node, &mut bytes);
        }
        bytes.extend(crc32fast::hash(&bytes[header..]).to_le_bytes());
        bytes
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

fn encode(board: Board, node: &Node, bytes: &mut Vec<u8>) {
    let score = |score: Score| (score.to_fixed(PER_DISC) as i16).to_le_bytes();
    let (exit, exit_value) =
        node.exit.map_or((NO_EXIT, Score::ZERO), |(square, value)| (square as u8, value));
    bytes.extend(board.mover().0.to_le_bytes());
    bytes.extend(board.opponent().0.to_le_bytes());
    bytes.extend(node.games.to_le_bytes());
    bytes.extend(score(node.value));
    bytes.extend(score(exit_value));
    bytes.extend([exit, node.depth]);
}

fn decode(record: &[u8; RECORD_BYTES]) -> Option<(Board, Node)> {
    let rest = &mut &record[..];
    let mut discs = || take(rest).ok().map(u64::from_le_bytes).map(Bitboard);
    let board =
        Board::new(discs()?, discs()?).ok().filter(|&board| Book::key(board) == Some(board))?;
    let games = u32::from_le_bytes(take(rest).ok()?);
    let mut score = || {
        let value = Score::from_fixed(i16::from_le_bytes(take(rest).ok()?).into(), PER_DISC);
        (value.discs().abs() <= 64.0).then_some(value)
    };
    let (value, exit_value) = (score()?, score()?);
    let [exit, depth] = take(rest).ok()?;
    let exit = match exit {
        NO_EXIT => None,
        _ => Some((
            Square::from_index(exit.into()).filter(|&square| board.flips(square).any())?,
            exit_value,
        )),
    };
    Some((board, Node { value, exit, depth, games }))
}
