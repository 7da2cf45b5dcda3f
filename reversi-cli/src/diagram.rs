//! A board as text. Its colours vanish in pipes and under `NO_COLOR`.

use std::fmt;

use anstyle::{AnsiColor, Style};
use reversi_core::{
    Color, Game, Move, Outcome, Rules, SquareSet,
    sized::{Position, Square},
};

pub(crate) struct Diagram {
    pub(crate) position: Position,
    pub(crate) last_move: Option<Square>,
    pub(crate) cursor: Option<Square>,
}

impl Diagram {
    pub(crate) fn new(position: Position) -> Diagram {
        Diagram { position, last_move: None, cursor: None }
    }

    /// The end of a game, with its last move marked.
    pub(crate) fn of_game(game: &Game<impl Rules>) -> Diagram {
        let last_move = game.moves().rev().find_map(Move::square).map(Into::into);
        Diagram { last_move, ..Diagram::new(game.position().to_sized()) }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagram { position, last_move, cursor } = *self;
        let legal = position.board().legal_squares();
        let on_felt = |color: AnsiColor| -> Style { color.on(AnsiColor::Green) };
        // Marks are characters, so that they show without colour too.
        let marking = on_felt(AnsiColor::BrightYellow).bold();
        let brackets = |square| match Some(square) {
            here if here == cursor => Some(['[', ']']),
            here => (here == last_move).then_some(['(', ')']),
        };

        let (squares, side) =
            (Vec::from_iter(position.board().squares()), position.board().size().get());
        let digits = side.to_string().len();
        let letters = String::from_iter(('a'..).take(side).flat_map(|letter| [' ', letter]));
        writeln!(f, "{:digits$} {letters}", "")?;
        for (row, squares) in (1..).zip(squares.chunks(side)) {
            write!(f, "{row:digits$} ")?;
            let mut closing = ' ';
            for &square in squares {
                let (symbol, style) = match position.color_at(square) {
                    Some(Color::Black) => ('X', on_felt(AnsiColor::Black).bold()),
                    Some(Color::White) => ('O', on_felt(AnsiColor::BrightWhite).bold()),
                    None if legal.contains(square) => {
                        ('.', on_felt(AnsiColor::BrightYellow).bold())
                    }
                    None => ('-', on_felt(AnsiColor::BrightBlack)),
                };
                let opening = brackets(square).map_or(closing, |[opening, _]| opening);
                closing = brackets(square).map_or(' ', |[_, closing]| closing);
                write!(f, "{marking}{opening}{marking:#}{style}{symbol}{style:#}")?;
            }
            writeln!(f, "{marking}{closing}{marking:#}")?;
        }

        Standing(position).fmt(f)
    }
}

/// The disc counts, and whose turn it is or who won.
pub(crate) struct Standing(pub(crate) Position);

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing(position) = *self;
        let legal = position.board().legal_squares();
        let [black, white] =
            [Color::Black, Color::White].map(|color| position.discs(color).count());
        write!(f, "black (X) {black}, white (O) {white}: ")?;
        match position.outcome() {
            Some(Outcome::Win(color)) => {
                let margin = position.final_score(color).get();
                write!(f, "{color} wins by {margin}")?;
                let empties = position.board().empties().count();
                if empties > 0 {
                    let [black, white] = [(black, Color::Black), (white, Color::White)]
                        .map(|(discs, side)| if side == color { discs + empties } else { discs });
                    write!(f, " ({black}-{white}, as empty squares go to the winner)")?;
                }
                Ok(())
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
