//! Each player's results, and where the discs were lost.

use std::{collections::BTreeMap, fmt};

use reversi_core::{Color, Rules, SquareSet, record::GameResult};
use reversi_search::analysis::Analysis;
use serde::Serialize;

use super::{Results, printable};

/// A table of players, which grows by the analyses of their games.
#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    players: BTreeMap<String, (Results, [f64; 3])>,
}

/// One player's row of a [`Scorecard`]. The losses are discs a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The player's name.
    pub player: String,
    /// How the games ended.
    #[serde(flatten)]
    pub results: Results,
    /// The loss in the first third of the game, which is 20 moves on the standard board.
    pub opening_loss: f64,
    /// The loss between the opening and the endgame.
    pub midgame_loss: f64,
    /// The loss in the last two fifths of the game, which are 24 moves on the standard board.
    pub endgame_loss: f64,
}

impl Scorecard {
    /// Counts one side of a game for this player.
    pub fn add(
        &mut self,
        player: &str,
        side: Color,
        analysis: &Analysis<impl Rules>,
        result: Option<GameResult>,
    ) {
        let (results, losses) = self.players.entry(player.into()).or_default();
        results.add(result, side);
        for judged in analysis.moves().iter().filter(|judged| judged.color() == side) {
            let board = judged.position().board();
            let (left, all) = (board.empties().count(), board.squares().count() - 4);
            let phase = usize::from(3 * left <= 2 * all) + usize::from(5 * left <= 2 * all);
            losses[phase] += judged.loss().discs();
        }
    }

    /// The players, by falling points.
    pub fn performances(&self) -> Vec<Performance> {
        let mut rows = Vec::from_iter(self.players.iter().map(|(player, &(results, losses))| {
            let [opening_loss, midgame_loss, endgame_loss] =
                losses.map(|loss| loss / f64::from(results.games));
            Performance {
                player: player.clone(),
                results,
                opening_loss,
                midgame_loss,
                endgame_loss,
            }
        }));
        rows.sort_by_key(|row| std::cmp::Reverse(2 * row.results.wins + row.results.draws));
        rows
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            self.players.keys().map(|name| name.chars().count()).fold(6, usize::max).min(40);
        writeln!(f, "{:width$} {:39}      discs lost a game", "", "")?;
        write!(f, "{:width$} {}  opening  midgame  endgame", "player", Results::HEADER)?;
        self.performances().iter().try_for_each(|row| {
            write!(f, "\n{:width$} {}", printable(&row.player), row.results)?;
            write!(f, " {:8.1} {:8.1} {:8.1}", row.opening_loss, row.midgame_loss, row.endgame_loss)
        })
    }
}
