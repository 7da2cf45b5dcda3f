use reversi_core::{Evaluator, Move, Square};

use super::{NewGame, Player, PlayerError, Turn};
use crate::{Limits, Searcher};

/// The engine as a player: a [`Searcher`] with [`Limits`] for each move.
///
/// A game clock is one more limit. Without a clock, the default limits would
/// have it solve the game from the first move.
#[derive(Debug)]
pub struct SearchPlayer<E> {
    searcher: Searcher<E>,
    limits: Limits,
}

impl<E: Evaluator> SearchPlayer<E> {
    /// A player that searches within these limits. The cancel handle is that of each [`Turn`].
    pub fn new(searcher: Searcher<E>, limits: Limits) -> SearchPlayer<E> {
        SearchPlayer { searcher, limits }
    }

    /// Changes the limits for the moves to come.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }
}

impl<E: Evaluator> Player for SearchPlayer<E> {
    fn start_game(&mut self, _: &NewGame) -> Result<(), PlayerError> {
        self.searcher.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        if let [only] = turn.squares() {
            return Ok(*only);
        }
        let mut limits = self.limits.clone().with_cancel(turn.cancel().clone());
        if let Some(clock) = turn.clock() {
            limits = limits.with_clock(clock.clone());
        }
        let best = self.searcher.search(turn.board(), &limits).best_move();
        Ok(best.and_then(Move::square).expect("a turn has a legal square"))
    }
}
