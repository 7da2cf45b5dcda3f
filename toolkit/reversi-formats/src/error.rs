use alloc::{string::String, vec::Vec};
use core::fmt;
use std::io;

use super::MAX_RECORD_BYTES;
use crate::{ParseError, ParseErrorKind};

/// Where a record, or a fault in it, stands in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub(super) record: u64,
    pub(super) line: Option<u64>,
    pub(super) column: Option<usize>,
}

impl Place {
    pub(crate) fn of_line(line: u64) -> Place {
        Place { line: Some(line), ..Place::default() }
    }

    pub(crate) fn error(self, kind: ReadErrorKind) -> ReadError {
        ReadError { place: self, kind }
    }

    /// The record's number, from 1. Bad records count too.
    pub fn record(self) -> u64 {
        self.record
    }

    /// The line, from 1, unless the file is binary.
    pub fn line(self) -> Option<u64> {
        self.line
    }

    /// The character in that line, from 1, if this is the place of a fault.
    pub fn column(self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}"),
            (Some(line), None) => write!(f, "line {line}"),
            (None, _) => write!(f, "game {}", self.record),
        }
    }
}

/// A record that could not be read, with the cause and the place.
#[derive(Debug)]
pub struct ReadError {
    pub(super) place: Place,
    pub(super) kind: ReadErrorKind,
}

/// The cause of a [`ReadError`]. Reading goes on after a faulty or an ambiguous record, and ends after anything else.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A faulty record.
    #[error("{}", .0.cause())]
    Record(ParseError),
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line or a record beyond [`MAX_RECORD_BYTES`].
    #[error("the line or record is longer than the limit of {MAX_RECORD_BYTES} bytes")]
    TooLong,
    /// A WTHOR file that holds no 8x8 games.
    #[error("this WTHOR file holds {0}, not games on the standard board")]
    #[non_exhaustive]
    NoWthorGames(&'static str),
    /// A WTHOR file with fewer or more games than its header says.
    #[error("the file does not end after the {games} games that its header announces")]
    #[non_exhaustive]
    WrongGameCount {
        /// The number in the header.
        games: u32,
    },
    /// Lines of moves that are legal both as one game and as a game each.
    #[error(
        "this is either one game, {}, or {} games, {}; join the lines, or put a blank line between them",
        games.concat(), games.len(), games.join(" and ")
    )]
    #[non_exhaustive]
    Ambiguous {
        /// The transcript of each line.
        games: Vec<String>,
    },
    /// Neither text nor WTHOR.
    #[error("this is a binary file, not text or WTHOR; text in UTF-16 needs a byte order mark")]
    Binary,
}

impl ReadErrorKind {
    pub(super) fn ends_reading(&self) -> bool {
        !matches!(self, ReadErrorKind::Record(_) | ReadErrorKind::Ambiguous { .. })
    }
}

/// A doubt about a record that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A PGN game has a result, but the text stops before the game's end and its closing result.
    #[error("the game has a result but is not over, and the text stops; it may be cut short")]
    CutShort,
    /// The score or the fields of a finished transcript name another winner than its moves do.
    #[error("the result that is given has another winner than the board")]
    OtherWinner,
}

impl ReadError {
    /// Where the fault is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// What was wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use ParseErrorKind::*;
        let ReadError { place, kind } = self;
        match kind {
            ReadErrorKind::Record(error)
                if place.line.is_some()
                    && matches!(
                        error.kind(),
                        IllegalMove { .. } | OutOfTurn { .. } | NoSuchMove { .. }
                    ) =>
            {
                write!(f, "{place}: game {}, {kind}", place.record)
            }
            ReadErrorKind::Io(_) | ReadErrorKind::NoWthorGames(_) | ReadErrorKind::Binary => {
                kind.fmt(f)
            }
            _ => write!(f, "{place}: {kind}"),
        }
    }
}

impl core::error::Error for ReadError {}
