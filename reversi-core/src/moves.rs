use core::{fmt, str::FromStr};

use crate::{ParseError, ParseErrorKind, Square, scanner::Scanner};

/// A turn: a disc placed on a square, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Places a disc, which must flip at least one other.
    Place(Square),
    /// Legal only when the mover has no square and the opponent has one.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    #[inline(always)]
    pub const fn square(self) -> Option<Square> {
        match self {
            Move::Place(square) => Some(square),
            Move::Pass => None,
        }
    }

    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Move, ParseError> {
        if let Some(square) = Square::scan(scanner) {
            Ok(Move::Place(square))
        } else if ["pass", "pa", "ps", "--", "@@@@"].iter().any(|word| scanner.eat(word)) {
            Ok(Move::Pass)
        } else {
            Err(scanner.error(ParseErrorKind::ExpectedMove))
        }
    }
}

impl From<Square> for Move {
    #[inline(always)]
    fn from(square: Square) -> Move {
        Move::Place(square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(square) => square.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    /// Reads a square, or `pass`, `pa`, `ps`, `--` or `@@@@`, in either case.
    fn from_str(text: &str) -> Result<Move, ParseError> {
        Scanner::parse_all(text, Move::scan)
    }
}

/// A move that the rules do not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{attempt} is illegal: {reason}")]
pub struct IllegalMove {
    pub(crate) attempt: Move,
    pub(crate) reason: IllegalMoveReason,
}

impl IllegalMove {
    /// The move that was refused.
    pub fn attempt(&self) -> Move {
        self.attempt
    }

    /// The rule that it breaks.
    pub fn reason(&self) -> IllegalMoveReason {
        self.reason
    }
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMoveReason {
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
    /// The square holds a disc.
    #[error("the square is taken")]
    Occupied,
    /// The disc would not enclose any of the opponent's.
    #[error("it flips no disc")]
    NoFlips,
    /// A pass, although the mover has a square to play.
    #[error("there is a move to play")]
    UnforcedPass,
}
