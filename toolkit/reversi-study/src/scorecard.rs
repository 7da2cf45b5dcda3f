//! Each player's results, and where the discs were lost.

use std::collections::BTreeMap;

use reversi_core::{Color, Game, Rules, SquareSet};
use reversi_formats::Tags;
use serde::Serialize;

use crate::{Outcomes, analysis::Analysis};

/// A table of players, which grows by the analyses of their games.
#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    players: BTreeMap<String, (Outcomes, [Phase; 3])>,
}

/// The discs that a player lost in one phase, and the games that have it.
#[derive(Clone, Copy, Debug, Default)]
struct Phase {
    loss: f64,
    games: u32,
    has_estimate: bool,
}

/// One player's row of a [`Scorecard`]. A loss is in discs a game, among those that have the phase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The player's name.
    pub player: String,
    /// How the games ended.
    #[serde(flatten)]
    pub results: Outcomes,
    /// The loss in the first third of the game, which is 20 moves on the standard board.
    pub opening_loss: Option<f64>,
    /// The loss between the opening and the endgame.
    pub midgame_loss: Option<f64>,
    /// The loss in the last two fifths of the game, which are 24 moves on the standard board.
    pub endgame_loss: Option<f64>,
    /// Whether there is a loss in the opening, and every part of it is proved.
    pub opening_exact: bool,
    /// The same for the midgame.
    pub midgame_exact: bool,
    /// The same for the endgame.
    pub endgame_exact: bool,
}

impl Scorecard {
    /// Counts one side of a game for its player. Without a name in the tags, the colour stands for one.
    /// Moves that were dealt cost nothing.
    pub fn add<B: Rules>(
        &mut self,
        side: Color,
        game: &Game<B>,
        tags: &Tags,
        analysis: &Analysis<B>,
    ) {
        let name = if side == Color::Black { &tags.black } else { &tags.white };
        let player = name.clone().unwrap_or_else(|| side.to_string());
        let (results, phases) = self.players.entry(player).or_default();
        results.add(tags.result_of(game), side);
        let mut losses = [None; 3];
        let chosen = analysis.moves().iter().filter(|judged| judged.ply() > tags.dealt_moves);
        for judged in chosen.filter(|judged| judged.color() == side) {
            let board = judged.position().board();
            let (left, all) = (board.empties().count(), board.squares().count() - 4);
            let phase = usize::from(3 * left <= 2 * all) + usize::from(5 * left <= 2 * all);
            *losses[phase].get_or_insert(0.0) += judged.loss().discs();
            phases[phase].has_estimate |= !judged.is_exact();
        }
        for (phase, loss) in phases.iter_mut().zip(losses) {
            phase.loss += loss.unwrap_or(0.0);
            phase.games += u32::from(loss.is_some());
        }
    }

    /// The players, by falling points.
    pub fn performances(&self) -> Vec<Performance> {
        let mut rows = Vec::from_iter(self.players.iter().map(|(player, &(results, phases))| {
            let [opening_loss, midgame_loss, endgame_loss] = phases
                .map(|Phase { loss, games, .. }| (games > 0).then(|| loss / f64::from(games)));
            let [opening_exact, midgame_exact, endgame_exact] =
                phases.map(|phase| phase.games > 0 && !phase.has_estimate);
            Performance {
                player: player.clone(),
                results,
                opening_loss,
                midgame_loss,
                endgame_loss,
                opening_exact,
                midgame_exact,
                endgame_exact,
            }
        }));
        rows.sort_by_key(|row| std::cmp::Reverse(2 * row.results.wins + row.results.draws));
        rows
    }
}
