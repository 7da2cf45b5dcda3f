use core::fmt;

use crate::IllegalMove;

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
    pub fn cause(&self) -> impl fmt::Display {
        struct Message<'a>(&'a ParseError);

        impl fmt::Display for Message<'_> {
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

        Message(self)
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
    /// A score that is beyond the number of squares.
    #[error("a score is a number from -{squares} to +{squares}")]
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
    /// Some other part of a notation is missing or malformed.
    #[error("expected {0}")]
    Expected(&'static str),
}
