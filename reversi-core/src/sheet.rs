//! A whole game on one board.

use alloc::vec::Vec;
use core::fmt;

use crate::{
    Color, Game, Rules,
    sized::{Position, Square},
};

/// A game as a tournament sheet has it: each square shows the number of the move that took it.
///
/// White's moves are in brackets, and the discs of the start are `X` and `O`.
///
/// ```
/// use reversi_core::{Game, sized::Size};
///
/// let game = Game::parse_sized(Size::new(4)?, "b1a1a2")?;
/// let rows = game.sheet().to_string();
/// let expected = [
///     "     a   b   c   d",
///     " 1 ( 2)  1   -   -",
///     " 2   3   O   X   -",
///     " 3   -   X   O   -",
///     " 4   -   -   -   -",
/// ];
/// assert!(rows.lines().map(str::trim_end).take(5).eq(expected));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    start: Position,
    end: Position,
    moves: Vec<(Square, Color)>,
}

impl<B: Rules> Game<B> {
    /// The game as one grid to print, with its moves numbered.
    pub fn sheet(&self) -> Sheet {
        let placed = self.history().iter();
        let moves = placed.filter_map(|(at, played)| Some((played.square()?.into(), at.turn())));
        Sheet {
            start: self.start().to_sized(),
            end: self.position().to_sized(),
            moves: moves.collect(),
        }
    }
}

impl Sheet {
    /// The colour that a square's disc was placed with, and the number of that move, from 1.
    /// A disc of the start position has no number.
    pub fn disc_at(&self, square: Square) -> Option<(Color, Option<usize>)> {
        let placed = self.moves.iter().zip(1..).find(|((taken, _), _)| *taken == square);
        let placed = placed.map(|(&(_, color), number)| (color, Some(number)));
        placed.or_else(|| Some((self.start.color_at(square)?, None)))
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.end
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.end.board().size().get();
        let digits = if self.moves.len() < 100 { 2 } else { 3 };
        f.write_str("   ")?;
        ('a'..).take(side).try_for_each(|letter| write!(f, " {letter:>digits$} "))?;
        for row in 0..side {
            write!(f, "\n{:2} ", row + 1)?;
            for square in (0..side).filter_map(|column| Square::from_coords(column, row)) {
                match self.disc_at(square) {
                    Some((Color::Black, Some(number))) => write!(f, " {number:digits$} "),
                    Some((Color::White, Some(number))) => write!(f, "({number:digits$})"),
                    Some((Color::Black, None)) => write!(f, " {:>digits$} ", 'X'),
                    Some((Color::White, None)) => write!(f, " {:>digits$} ", 'O'),
                    None => write!(f, " {:>digits$} ", '-'),
                }?;
            }
        }
        write!(f, "\n{}", self.end.diagram().caption())
    }
}
