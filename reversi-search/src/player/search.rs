use reversi_core::{Evaluator, Square};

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
        Ok(turn.searched(&self.limits, |limits| self.searcher.search(turn.board(), limits)))
    }
}
