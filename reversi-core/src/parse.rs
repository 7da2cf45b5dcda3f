use core::fmt;

use crate::{Color, IllegalMove, sized};

/// Text that could not be read, with the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) kind: ParseErrorKind,
    pub(crate) offset: usize,
    pub(crate) found: Option<char>,
}

impl ParseError {
    /// What was wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// The number of characters before the fault.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The message without the place.
    pub(crate) fn cause(&self) -> impl fmt::Display {
        struct Cause<'a>(&'a ParseError);

        impl fmt::Display for Cause<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                use ParseErrorKind::*;
                let ParseError { kind, found, .. } = self.0;
                let is_expectation = matches!(
                    kind,
                    Expected(_)
                        | ExpectedSquare
                        | ExpectedMove
                        | ExpectedColor
                        | ExpectedDisc
                        | ExpectedScore
                        | ExpectedEnd
                );
                match found {
                    _ if !is_expectation => kind.fmt(f),
                    Some(found) => write!(f, "{kind}, found {found:?}"),
                    None => write!(f, "{kind}, found the end of the text"),
                }
            }
        }

        Cause(self)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}: {}", self.offset + 1, self.cause())
    }
}

impl core::error::Error for ParseError {}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text is not a square.
    #[error("expected a square from a1 to h8")]
    ExpectedSquare,
    /// Neither a square nor a pass.
    #[error("expected a move from a1 to h8 or a pass")]
    ExpectedMove,
    /// The text is not a colour.
    #[error("expected a side, X for Black or O for White")]
    ExpectedColor,
    /// A character on a board that is neither a disc nor an empty square.
    #[error("expected X, O or - for a square of the board")]
    ExpectedDisc,
    /// The text is not a whole number.
    #[error("expected a score such as +18")]
    ExpectedScore,
    /// Text goes on after a complete value.
    #[error("expected nothing more")]
    ExpectedEnd,
    /// A score that is odd, or beyond the number of squares.
    #[error("a final score is an even number from -{squares} to +{squares}")]
    #[non_exhaustive]
    ImpossibleScore {
        /// The number of squares on the board.
        squares: u32,
    },
    /// A board with too few or too many squares.
    #[error("a position is {squares} squares and the side to move, {} symbols, but this has {symbols}", squares + 1)]
    #[non_exhaustive]
    WrongLength {
        /// The number of squares on the board.
        squares: usize,
        /// The number of squares and sides found.
        symbols: usize,
    },
    /// The digit 0, which is Black to some programs and White to others.
    #[error("the digit 0 means Black to some programs and White to others; write X or O")]
    AmbiguousZero,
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
    /// Some other part of a format is missing or malformed.
    #[error("expected {0}")]
    #[non_exhaustive]
    Expected(&'static str),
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
    #[error("the diagram does not say whose turn it is; add a line with X or O below it")]
    NoSideToMove,
}
