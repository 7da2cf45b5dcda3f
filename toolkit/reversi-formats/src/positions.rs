//! A table of every position of every game, for machine learning.

use std::fmt::{self, Write};

use reversi_core::{Board, Color, Game, Move, Outcome, Position, Rules};

use crate::{Ending, GameResult, Tags};

/// One game's rows in a CSV table of positions, which `pandas.read_csv` loads as it stands.
///
/// Each position has a row with the move that was played in it, passes included. An unfinished
/// game ends with a row that has no move. `docs/formats.md` explains the columns.
///
/// ```
/// use reversi_core::Game;
/// use reversi_formats::{PositionRows, Tags};
///
/// let game: Game = "e6f4e3f6g5d6e7f5c5".parse()?;
/// let table = format!("{}\n{}", PositionRows::HEADER, PositionRows::new(1, &game, &Tags::default()));
/// assert_eq!(table.lines().count(), 10);
/// assert!(table.ends_with(",black,c5,34,64,1\n"));
/// # Ok::<_, reversi_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PositionRows<'a, B: Rules = Board> {
    number: u64,
    game: &'a Game<B>,
    outcome: Option<Outcome>,
}

impl PositionRows<'_> {
    /// The table's first line.
    pub const HEADER: &'static str = "game,ply,squares,turn,move,move_index,score,outcome";
}

impl<'a, B: Rules> PositionRows<'a, B> {
    /// The rows of the game with this number. Its tags may know of a komi, a resignation or a loss on time.
    pub fn new(number: u64, game: &'a Game<B>, tags: &Tags) -> PositionRows<'a, B> {
        // People mistype a score, so a game that was simply played out is judged by its board.
        let is_played_out =
            |result: &GameResult| result.ending() == Ending::Normal && game.board().is_over();
        let tags = Tags {
            result: tags.result.filter(|result| !is_played_out(result)),
            komi: tags.komi,
            ..Tags::default()
        };
        let outcome = tags.result_of(game).map(GameResult::outcome);
        PositionRows { number, game, outcome }
    }

    fn write_position(&self, f: &mut impl Write, ply: usize, position: Position<B>) -> fmt::Result {
        write!(f, "{},{ply},", self.number)?;
        for square in position.board().squares() {
            f.write_char(position.color_at(square).map_or('-', Color::symbol))?;
        }
        write!(f, ",{},", position.turn())
    }
}

impl<B: Rules> fmt::Display for PositionRows<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.game.position();
        let (is_over, side) = (end.board().is_over(), end.board().size().get());
        let played = self.game.history().iter().map(|&(position, played)| (position, Some(played)));
        // A record without moves must not vanish, even if its game is over.
        let last = (!is_over || self.game.history().is_empty()).then_some((end, None));

        for (ply, (position, played)) in played.chain(last).enumerate() {
            self.write_position(f, ply, position)?;
            match played.map(Move::to_sized) {
                Some(Move::Place(to)) => write!(f, "{to},{},", side * to.row() + to.column())?,
                Some(Move::Pass) => write!(f, "pass,{},", side * side)?,
                None => f.write_str(",,")?,
            }
            if is_over {
                write!(f, "{}", end.final_score(position.turn()).get())?;
            }
            f.write_str(match self.outcome {
                Some(Outcome::Win(winner)) if winner == position.turn() => ",1\n",
                Some(Outcome::Win(_)) => ",-1\n",
                Some(Outcome::Draw) => ",0\n",
                None => ",\n",
            })?;
        }
        Ok(())
    }
}
