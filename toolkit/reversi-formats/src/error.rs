use std::{error::Error, fmt, io};

use reversi_core::{Color, IllegalMove, ParseError, ParseErrorKind, notation::Scanner, sized};

use crate::{InputFormat, Place};

/// The longest line, and the longest record. A real game with comments has a few thousand bytes.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

/// An input or a record that cannot be used, with the cause and the place.
#[derive(Debug)]
pub struct ReadError {
    pub(crate) place: Place,
    pub(crate) kind: Box<ReadErrorKind>,
    /// What the user may have meant.
    pub(crate) hint: Option<Box<str>>,
}

/// The cause of a [`ReadError`]. Reading goes on after a faulty or an ambiguous record, and ends after anything else.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// Text that does not follow its format.
    #[error("{}", .0.cause())]
    Syntax(ParseError),
    /// A move that cannot be played.
    #[error("move {number}: {cause}")]
    #[non_exhaustive]
    IllegalMove {
        /// Its place among the moves written, from 1.
        number: usize,
        /// The move and the rule that it breaks.
        cause: IllegalMove,
    },
    /// A move that the record gives to the side whose turn it is not.
    #[error("move {number}: {color} plays {attempt} out of turn")]
    #[non_exhaustive]
    OutOfTurn {
        /// Its place among the moves written, from 1.
        number: usize,
        /// The move.
        attempt: sized::Move,
        /// The side that is said to make it.
        color: Color,
    },
    /// An item of a list of moves that is none.
    #[error("move {number}: neither a square nor a pass")]
    #[non_exhaustive]
    NoSuchMove {
        /// Its place among the moves written, from 1.
        number: usize,
    },
    /// A GGF or SGF record of Go, chess or another game.
    #[error("this is not Othello, which is GM[Othello] in GGF and GM[2] in SGF")]
    OtherGame,
    /// A game in which the fewest discs win.
    #[error("this is an anti game, in which every score means the opposite")]
    AntiGame,
    /// Another board where only the standard one will do.
    #[error("the board has size {size}, not 8")]
    #[non_exhaustive]
    OtherSize {
        /// The size given.
        size: sized::Size,
    },
    /// A board that is not played here.
    #[error("the board has size {size}, not an even number from 4 to 16")]
    #[non_exhaustive]
    UnknownSize {
        /// The size given.
        size: u32,
    },
    /// Discs that are put on the board after the first move.
    #[error("the board is set up again in the middle of the game")]
    LateSetup,
    /// JSON without a game.
    #[error("this JSON has no list of moves such as {{\"m\":\"f5\"}}")]
    NoMoveList,
    /// A diagram that lacks rows.
    #[error("a diagram has 8 rows of 8 squares")]
    ShortDiagram,
    /// A diagram on which either side could move.
    #[error("the diagram does not say whose turn it is; add a line such as \"White to move\"")]
    NoSideToMove,
    /// Lines that do not fit the layout of the rest of the text.
    #[error("{0}")]
    #[non_exhaustive]
    Misfit(&'static str),
    /// A record in another format than the one that was asked for.
    #[error("this record is not in the format {0}")]
    #[non_exhaustive]
    OtherFormat(InputFormat),
    /// A record that was read, but that its user [refused](ReadError::refusal).
    #[error(transparent)]
    Refused(Box<dyn Error + Send + Sync>),
    /// An input without any record.
    #[error("holds no position or game")]
    Empty,
    /// An argument that names no file, and is no record either.
    #[error("the argument is not a file, a position or a game: {0}")]
    NoRecord(ParseError),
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
    pub(crate) fn ends_reading(&self) -> bool {
        use ReadErrorKind::*;
        matches!(self, Io(_) | TooLong | NoWthorGames(_) | WrongGameCount { .. } | Binary)
    }
}

impl ReadError {
    pub(crate) fn new(place: Place, kind: ReadErrorKind) -> ReadError {
        ReadError { place, kind: Box::new(kind), hint: None }
    }

    /// The error for a record that was read, but is of no use to you for this reason.
    pub fn refusal(place: Place, why: impl Into<Box<dyn Error + Send + Sync>>) -> ReadError {
        ReadError::new(place, ReadErrorKind::Refused(why.into()))
    }

    pub(crate) fn in_line(line: u64, kind: ReadErrorKind) -> ReadError {
        ReadError::new(Place::of_line(line), kind)
    }

    /// Where the fault is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// What was wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use ReadErrorKind::*;

        let ReadError { place, kind, hint } = self;
        match **kind {
            IllegalMove { .. } | OutOfTurn { .. } | NoSuchMove { .. } if place.line.is_some() => {
                write!(f, "{place}: game {}, {kind}", place.record())
            }
            // These faults are those of the whole input.
            Io(_) | NoWthorGames(_) | Binary | Empty | NoRecord(_) => match &place.input {
                Some(name) => write!(f, "{name}: {kind}"),
                None => kind.fmt(f),
            },
            _ => write!(f, "{place}: {kind}"),
        }?;
        hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl Error for ReadError {}

/// A fault in the text of one record, which does not yet know where that stands in its file.
pub(crate) struct RecordError {
    /// The number of characters before the fault.
    pub(crate) offset: usize,
    pub(crate) kind: ReadErrorKind,
}

impl RecordError {
    pub(crate) fn at(place: &Scanner<'_>, kind: ReadErrorKind) -> RecordError {
        RecordError { offset: place.offset(), kind }
    }
}

/// The error for some part of a format that is missing or malformed here.
pub(crate) fn expected(place: &Scanner<'_>, part: &'static str) -> RecordError {
    place.error(ParseErrorKind::Expected(part)).into()
}

impl From<ReadErrorKind> for RecordError {
    /// A fault of the record as a whole.
    fn from(kind: ReadErrorKind) -> RecordError {
        RecordError { offset: 0, kind }
    }
}

impl From<ParseError> for RecordError {
    fn from(error: ParseError) -> RecordError {
        let offset = error.offset();
        let kind = match error.kind().clone() {
            ParseErrorKind::IllegalMove { number, cause, .. } => {
                ReadErrorKind::IllegalMove { number, cause }
            }
            _ => ReadErrorKind::Syntax(error),
        };
        RecordError { offset, kind }
    }
}
