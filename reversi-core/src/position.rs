use core::{
    cmp::Ordering,
    fmt::{self, Write},
    str::FromStr,
};

use crate::{
    Bitboard, Board, Color, DiscDiff, IllegalMove, Move, Outcome, OverlapError, ParseError, Rules,
    SquareSet, Symmetry,
    notation::{Notation, Scanner, size_ahead},
    sized::{self, Size},
};

/// A board and whose turn it is.
///
/// Its text form lists the squares a1, b1, ..., h8 as `X` (Black), `O` (White)
/// or `-`, then the side to move.
///
/// ```
/// use reversi_core::{Color, Position, Square};
///
/// let text = "---------------------------OX------XO--------------------------- X";
/// let position: Position = text.parse()?;
/// assert_eq!(position, Position::START);
/// assert_eq!(position.color_at(Square::D4), Some(Color::White));
/// # Ok::<_, reversi_core::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position<B: Rules = Board> {
    board: B,
    turn: Color,
}

impl Position {
    /// The start position, with Black to move.
    pub const START: Position = Position::new(Board::START, Color::Black);

    /// The position with these discs.
    ///
    /// # Errors
    ///
    /// If the two sets share a square.
    pub fn from_discs(
        black: Bitboard,
        white: Bitboard,
        turn: Color,
    ) -> Result<Position, OverlapError> {
        Ok(Position::from_blacks_side(Board::new(black, white)?, turn))
    }
}

impl sized::Position {
    /// The start position on a [`sized::Board`], with Black to move.
    pub fn start_sized(size: Size) -> sized::Position {
        Position::new(sized::Board::start(size), Color::Black)
    }
}

impl<B: Rules> Position<B> {
    /// The position in which the board's mover has the colour `turn`.
    #[inline]
    pub const fn new(board: B, turn: Color) -> Position<B> {
        Position { board, turn }
    }

    /// The discs, seen from the side to move.
    #[inline]
    pub const fn board(self) -> B {
        self.board
    }

    /// The side to move. It may have to pass.
    #[inline]
    pub const fn turn(self) -> Color {
        self.turn
    }

    /// The discs of one colour.
    #[inline]
    pub fn discs(self, color: Color) -> B::Set {
        if color == self.turn { self.board.mover() } else { self.board.opponent() }
    }

    /// The colour of the disc on a square, if there is one.
    pub fn color_at(self, square: B::Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    #[inline]
    pub fn play(self, attempt: impl Into<Move<B::Square>>) -> Result<Position<B>, IllegalMove> {
        Ok(Position::new(self.board.play(attempt)?, !self.turn))
    }

    /// One side's margin if the game ended now, with the empty squares going to the winner.
    pub fn final_score(self, color: Color) -> DiscDiff {
        if color == self.turn { self.board.final_score() } else { -self.board.final_score() }
    }

    /// The result, once the game is over.
    pub fn outcome(self) -> Option<Outcome> {
        self.board.is_over().then(|| match self.board.final_score().get().cmp(&0) {
            Ordering::Greater => Outcome::Win(self.turn),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Win(!self.turn),
        })
    }

    /// The position turned or mirrored.
    #[must_use]
    pub fn transform(self, symmetry: Symmetry) -> Position<B> {
        Position::new(self.board.transform(symmetry), self.turn)
    }

    /// The same position as [`sized`] has it.
    pub fn to_sized(self) -> sized::Position {
        Position::new(self.board.into(), self.turn)
    }

    /// The position of a board whose mover has the black discs, whoever's turn it is.
    pub(crate) fn from_blacks_side(board: B, turn: Color) -> Position<B> {
        Position::new(if turn == Color::Black { board } else { board.swapped() }, turn)
    }

    /// Whether this is the start position of its size.
    pub fn is_start(self) -> bool {
        let discs = self.board.mover() | self.board.opponent();
        discs.count() == 4 && self.to_sized() == sized::Position::start_sized(self.board.size())
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::START
    }
}

impl<B: Rules> fmt::Display for Position<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.board.squares() {
            f.write_char(self.color_at(square).map_or('-', Color::symbol))?;
        }
        write!(f, " {}", self.turn.symbol())
    }
}

impl<B: Rules> fmt::Debug for Position<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl FromStr for Position {
    type Err = ParseError;

    /// Also takes `*` or `B` for Black, `W` for White, `.` or `_` for an empty
    /// square, either letter case, and white space anywhere.
    fn from_str(text: &str) -> Result<Position, ParseError> {
        Scanner::parse_all(text, |scanner| Board::START.scan_position(scanner))
    }
}

impl FromStr for sized::Position {
    type Err = ParseError;

    /// The number of squares tells the size.
    fn from_str(text: &str) -> Result<sized::Position, ParseError> {
        Scanner::parse_all(text, |scanner| {
            sized::Board::start(size_ahead(scanner).unwrap_or_default()).scan_position(scanner)
        })
    }
}
