//! A board drawn as text.

use core::fmt;

use crate::{
    Board, Color, Outcome, Position, Rules, SquareSet,
    sized::{self, Square},
};

/// A position as a grid of text, with its legal squares marked and a [caption](Diagram::caption).
///
/// A board prints as one too, with `X` for the side to move.
///
/// ```
/// use reversi_core::{Game, sized::Size};
///
/// let game = Game::parse_sized(Size::new(4)?, "b1")?;
/// let expected = [
///     "   a b c d",
///     "1  .(X). - ",
///     "2  - X X - ",
///     "3  . X O - ",
///     "4  - - - - ",
///     "black (X) 4, white (O) 1: white to play a1 c1 a3",
/// ];
/// assert_eq!(game.diagram().to_string(), expected.join("\n"));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagram {
    position: sized::Position,
    last_move: Option<Square>,
    cursor: Option<Square>,
    has_colors: bool,
}

/// Escape sequences for a terminal's colours, all on green felt.
mod ansi {
    pub(super) const BLACK: &str = "\x1b[1;30;42m";
    pub(super) const WHITE: &str = "\x1b[1;97;42m";
    pub(super) const MARK: &str = "\x1b[1;93;42m";
    pub(super) const EMPTY: &str = "\x1b[90;42m";
    pub(super) const RESET: &str = "\x1b[0m";
}

impl Diagram {
    /// Puts square brackets around this square.
    #[must_use]
    pub fn with_cursor(self, square: impl Into<Square>) -> Diagram {
        Diagram { cursor: Some(square.into()), ..self }
    }

    /// Adds the escape sequences that colour it on a terminal.
    #[must_use]
    pub fn with_ansi_colors(self) -> Diagram {
        Diagram { has_colors: true, ..self }
    }

    /// The position that it shows.
    pub fn position(&self) -> sized::Position {
        self.position
    }

    /// The square that is marked as the last move.
    pub fn last_move(&self) -> Option<Square> {
        self.last_move
    }

    /// The line below the grid: the disc counts, and whose turn it is or who won.
    pub fn caption(&self) -> impl fmt::Display + use<> {
        Caption(self.position)
    }

    /// The marks are characters, so that they show without colour too.
    fn brackets(&self, square: Square) -> Option<[char; 2]> {
        match Some(square) {
            here if here == self.cursor => Some(['[', ']']),
            here => (here == self.last_move).then_some(['(', ')']),
        }
    }

    fn paint(&self, f: &mut fmt::Formatter<'_>, symbol: char, style: &str) -> fmt::Result {
        let (style, reset) = if self.has_colors { (style, ansi::RESET) } else { ("", "") };
        write!(f, "{style}{symbol}{reset}")
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        let (legal, side) = (board.legal_squares(), board.size().get());
        let digits = if side < 10 { 1 } else { 2 };
        write!(f, "{:digits$} ", "")?;
        ('a'..).take(side).try_for_each(|letter| write!(f, " {letter}"))?;

        for row in 0..side {
            write!(f, "\n{:digits$} ", row + 1)?;
            let mut closing = ' ';
            for square in (0..side).filter_map(|column| Square::from_coords(column, row)) {
                let (symbol, style) = match self.position.color_at(square) {
                    Some(Color::Black) => ('X', ansi::BLACK),
                    Some(Color::White) => ('O', ansi::WHITE),
                    None if legal.contains(square) => ('.', ansi::MARK),
                    None => ('-', ansi::EMPTY),
                };
                let [before, after] = self.brackets(square).unwrap_or([closing, ' ']);
                self.paint(f, before, ansi::MARK)?;
                self.paint(f, symbol, style)?;
                closing = after;
            }
            self.paint(f, closing, ansi::MARK)?;
        }
        write!(f, "\n{}", self.caption())
    }
}

struct Caption(sized::Position);

impl fmt::Display for Caption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Caption(position) = *self;
        let (legal, empties) = (position.board().legal_squares(), position.board().empties());
        let [black, white] =
            [Color::Black, Color::White].map(|color| position.discs(color).count());
        write!(f, "black (X) {black}, white (O) {white}: ")?;
        match position.outcome() {
            Some(Outcome::Win(winner)) => {
                write!(f, "{winner} wins by {}", position.final_score(winner).get())?;
                let (black, white) = match winner {
                    _ if empties.is_empty() => return Ok(()),
                    Color::Black => (black + empties.count(), white),
                    Color::White => (black, white + empties.count()),
                };
                write!(f, " ({black}-{white}, as empty squares go to the winner)")
            }
            Some(Outcome::Draw) => write!(f, "a draw"),
            None if legal.is_empty() => write!(f, "{} must pass", position.turn()),
            None => {
                write!(f, "{} to play", position.turn())?;
                legal.into_iter().try_for_each(|square| write!(f, " {square}"))
            }
        }
    }
}

impl<B: Rules> Position<B> {
    /// The position as a grid to print.
    pub fn diagram(self) -> Diagram {
        Diagram { position: self.to_sized(), last_move: None, cursor: None, has_colors: false }
    }
}

#[cfg(feature = "alloc")]
impl<B: Rules> crate::Game<B> {
    /// The current position as a grid to print, with the last move marked.
    pub fn diagram(&self) -> Diagram {
        let last_move = self.moves().rev().find_map(crate::Move::square).map(Into::into);
        Diagram { last_move, ..self.position().diagram() }
    }
}

impl fmt::Display for Board {
    /// A [`Diagram`] in which the side to move is Black.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        sized::Board::from(*self).fmt(f)
    }
}

impl fmt::Display for sized::Board {
    /// A [`Diagram`] in which the side to move is Black.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Position::new(*self, Color::Black).diagram().fmt(f)
    }
}
