use core::{
    fmt::{self, Write},
    str::FromStr,
};

use crate::{Board, ParseError, Square, notation::Notation, notation::Scanner, sized};

/// A turn: a disc placed on a square, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move<S = Square> {
    /// Places a disc, which must flip at least one other.
    Place(S),
    /// Legal only when the mover has no square and the opponent has one.
    Pass,
}

impl<S: Copy> Move<S> {
    /// The square played, unless this is a pass.
    #[inline(always)]
    pub const fn square(self) -> Option<S> {
        match self {
            Move::Place(square) => Some(square),
            Move::Pass => None,
        }
    }

    /// The move as OBF, GGF and NBoard write it: `F5`, or `PA` for a pass.
    pub fn upper_case(self) -> impl fmt::Display
    where
        S: Into<sized::Square>,
    {
        UpperCase(self.to_sized())
    }

    /// The same move as [`sized`] has it.
    pub fn to_sized(self) -> sized::Move
    where
        S: Into<sized::Square>,
    {
        self.square().map_or(Move::Pass, |square| Move::Place(square.into()))
    }
}

impl Move {
    /// The number of [actions](Move::action).
    pub const ACTIONS: usize = 65;

    /// The move's number in a policy's output: 0 for a1 to 63 for h8, row by row, and 64 for a pass.
    #[inline]
    pub const fn action(self) -> usize {
        match self {
            Move::Place(square) => square.index(),
            Move::Pass => 64,
        }
    }

    /// The move with this [`action`](Move::action), if it is below 65.
    #[inline]
    pub const fn from_action(action: usize) -> Option<Move> {
        match Square::from_index(action) {
            Some(square) => Some(Move::Place(square)),
            None if action == 64 => Some(Move::Pass),
            None => None,
        }
    }
}

impl<S> From<S> for Move<S> {
    #[inline(always)]
    fn from(square: S) -> Move<S> {
        Move::Place(square)
    }
}

impl<S: fmt::Display> fmt::Display for Move<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(square) => square.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

struct UpperCase(sized::Move);

impl fmt::Display for UpperCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Move::Place(square) = self.0 else { return f.write_str("PA") };
        f.write_char(char::from(b'A' + square.column() as u8))?;
        (square.row() + 1).fmt(f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    /// Reads a square, or `pass`, `pa`, `ps`, `--` or `@@@@`, in either case.
    fn from_str(text: &str) -> Result<Move, ParseError> {
        Scanner::parse_all(text, Board::scan_move)
    }
}

impl FromStr for sized::Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<sized::Move, ParseError> {
        Scanner::parse_all(text, sized::Board::scan_move)
    }
}

/// A move that the rules do not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{attempt} is illegal: {reason}")]
pub struct IllegalMove {
    pub(crate) attempt: sized::Move,
    pub(crate) reason: IllegalMoveReason,
}

impl IllegalMove {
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
    /// The square lies beyond a board of this size.
    #[error("the square is off the board")]
    OffBoard,
    /// The disc would not enclose any of the opponent's.
    #[error("it flips no disc")]
    NoFlips,
    /// A pass, although the mover has a square to play.
    #[error("there is a move to play")]
    UnforcedPass,
}
