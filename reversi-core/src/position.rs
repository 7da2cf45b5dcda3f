use core::{
    cmp::Ordering,
    fmt::{self, Write},
    str::FromStr,
};

use crate::{
    Bitboard, Board, Color, DiscDiff, IllegalMove, Move, Outcome, ParseError, ParseErrorKind,
    Square, Symmetry, scanner::Scanner,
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
pub struct Position {
    board: Board,
    turn: Color,
}

impl Position {
    /// The start position, with Black to move.
    pub const START: Position = Position::new(Board::START, Color::Black);

    /// The position in which the board's mover has the colour `turn`.
    #[inline]
    pub const fn new(board: Board, turn: Color) -> Position {
        Position { board, turn }
    }

    /// The discs, seen from the side to move.
    #[inline]
    pub const fn board(self) -> Board {
        self.board
    }

    /// The side to move. It may have to pass.
    #[inline]
    pub const fn turn(self) -> Color {
        self.turn
    }

    /// The discs of one colour.
    #[inline]
    pub fn discs(self, color: Color) -> Bitboard {
        if color == self.turn { self.board.mover() } else { self.board.opponent() }
    }

    /// The colour of the disc on a square, if there is one.
    pub fn color_at(self, square: Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn play(self, attempt: impl Into<Move>) -> Result<Position, IllegalMove> {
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
    pub fn transform(self, symmetry: Symmetry) -> Position {
        Position::new(self.board.transform(symmetry), self.turn)
    }

    /// Reads a position, bare or in a game server's `[8 ... ]`.
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Position, ParseError> {
        let bracketed = scanner.eat("[8");
        check_length(scanner)?;

        let [mut black, mut white] = [Bitboard::EMPTY; 2];
        for square in Square::ALL {
            scanner.skip_space();
            match scanner.eat_with(read_square) {
                Some(Some(Color::Black)) => black |= square,
                Some(Some(Color::White)) => white |= square,
                Some(None) => {}
                None if scanner.peek() == Some('0') => {
                    return Err(scanner.error(ParseErrorKind::AmbiguousZero));
                }
                None => return Err(scanner.error(ParseErrorKind::ExpectedDisc)),
            }
        }
        scanner.skip_space();
        let turn = Color::scan(scanner)?;
        if bracketed {
            scanner.skip_space();
            scanner.eat("]");
        }
        Ok(Position::from_discs(black, white, turn))
    }

    /// The discs must not overlap.
    pub(crate) fn from_discs(black: Bitboard, white: Bitboard, turn: Color) -> Position {
        let board = Board { mover: black, opponent: white };
        Position::new(if turn == Color::Black { board } else { board.swapped() }, turn)
    }
}

/// A disc's colour, or `Some(None)` for an empty square.
pub(crate) fn read_square(symbol: char) -> Option<Option<Color>> {
    match symbol {
        '-' | '.' | '_' => Some(None),
        _ => Color::from_symbol(symbol).map(Some),
    }
}

/// Counts the symbols ahead of reading them, because a board that is one short
/// would otherwise take its side to move for h8 and get a puzzling error.
fn check_length(scanner: &Scanner<'_>) -> Result<(), ParseError> {
    let mut ahead = scanner.clone();
    let mut symbols = 0;
    loop {
        ahead.skip_space();
        let mut peek = ahead.clone();
        let moves_follow = symbols >= 65 && Move::scan(&mut peek).is_ok();
        if ahead.eat("black") || ahead.eat("white") {
            symbols += 1;
            break;
        }
        if moves_follow || ahead.eat_with(read_square).is_none() {
            break;
        }
        symbols += 1;
    }
    let at_stray_character = ahead.peek().is_some_and(|next| !";%]".contains(next));
    if symbols == 65 || (symbols < 65 && at_stray_character) {
        Ok(())
    } else {
        Err(ahead.error(ParseErrorKind::WrongLength { symbols }))
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::START
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in Square::ALL {
            f.write_char(self.color_at(square).map_or('-', Color::symbol))?;
        }
        write!(f, " {}", self.turn.symbol())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl FromStr for Position {
    type Err = ParseError;

    /// Also takes `*` or `B` for Black, `W` for White, `.` or `_` for an empty
    /// square, either letter case, and white space anywhere.
    fn from_str(text: &str) -> Result<Position, ParseError> {
        Scanner::parse_all(text, Position::scan)
    }
}
