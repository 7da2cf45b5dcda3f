//! What a player is told.

use reversi_core::{Board, Game, Move, Rules};

use crate::{Cancel, Clock, Limits, Report};

/// The conditions of a game that is about to start.
#[derive(Clone, Debug, Default)]
pub struct NewGame {
    seed: u64,
    clock: Option<Clock>,
    cancel: Cancel,
}

impl NewGame {
    /// Seeds the player's random choices, with 0 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> NewGame {
        NewGame { seed, ..self }
    }

    /// The game is played on this clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> NewGame {
        NewGame { clock: Some(clock), ..self }
    }

    /// The game is called off when this handle is cancelled.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> NewGame {
        NewGame { cancel, ..self }
    }

    /// The seed for the player's random choices.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The player's clock, if the game has one.
    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// The handle to watch during slow preparations.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }
}

/// A game in which the side to move has at least one legal square.
#[derive(Clone, Debug)]
pub struct Turn<'a, B: Rules = Board> {
    game: &'a Game<B>,
    squares: Vec<B::Square>,
    clock: Option<Clock>,
    cancel: Cancel,
}

impl<'a, B: Rules> Turn<'a, B> {
    /// The next turn of a game, unless the game is over or the mover must pass.
    /// To play a game through, use [`next_in`](Turn::next_in).
    pub fn new(game: &'a Game<B>) -> Option<Turn<'a, B>> {
        let squares = Vec::from_iter(game.board().legal_squares());
        (!squares.is_empty()).then(|| Turn { game, squares, clock: None, cancel: Cancel::new() })
    }

    /// The next turn after playing any forced pass, so that there is none only when the game is over.
    pub fn next_in(game: &'a mut Game<B>) -> Option<Turn<'a, B>> {
        // A pass is refused unless it is forced.
        let _ = game.play(Move::Pass);
        Turn::new(game)
    }

    /// The mover has this much time.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Turn<'a, B> {
        Turn { clock: Some(clock), ..self }
    }

    /// The player should return soon after this handle is cancelled.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Turn<'a, B> {
        Turn { cancel, ..self }
    }

    /// The game so far.
    pub fn game(&self) -> &'a Game<B> {
        self.game
    }

    /// The board, seen from the player.
    pub fn board(&self) -> B {
        self.game.board()
    }

    /// The squares to choose from, row by row from a1. There is at least one.
    pub fn squares(&self) -> &[B::Square] {
        &self.squares
    }

    /// The player's clock, if the game has one.
    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// The handle to watch during a long think.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// The square that a search finds within these limits and those of the turn, and its report.
    /// The only legal square needs no search.
    pub(crate) fn searched(
        &self,
        limits: &Limits,
        search: impl FnOnce(&Limits) -> Report<B::Square>,
    ) -> (B::Square, Option<Report<B::Square>>) {
        if let [only] = self.squares[..] {
            return (only, None);
        }
        let mut limits = limits.clone().with_cancel(self.cancel.clone());
        limits.clock = self.clock.clone().or(limits.clock);
        let report = search(&limits);
        let best = report.best_move().and_then(Move::square);
        (best.expect("a turn has a legal square"), Some(report))
    }
}
