//! The game and what a person can do in it, whichever way they type.

use std::time::Duration;

use anyhow::{Context, Result};
use reversi_core::{Color, Game, Move, Rules};
use reversi_search::{
    Cancel, Limits, Report, ScoredMove,
    player::{Player, PlayerError, Turn},
};

use crate::diagram::Diagram;

const HINT_TIME: Duration = Duration::from_millis(400);

/// Searches a board, for hints.
pub(super) type Adviser<B> = Box<dyn FnMut(B, &Limits) -> Report<<B as Rules>::Square> + Send>;

pub(super) struct Sitting<B: Rules> {
    game: Game<B>,
    person: Color,
    opponent: Box<dyn Player<B>>,
    adviser: Adviser<B>,
    /// What has happened since the person last acted.
    news: Vec<String>,
    resigned: bool,
}

impl<B: Rules> Sitting<B> {
    pub(super) fn new(
        game: Game<B>,
        person: Color,
        opponent: Box<dyn Player<B>>,
        adviser: Adviser<B>,
    ) -> Sitting<B> {
        let mut sitting =
            Sitting { game, person, opponent, adviser, news: Vec::new(), resigned: false };
        sitting.pass_if_forced();
        sitting
    }

    pub(super) fn game(&self) -> &Game<B> {
        &self.game
    }

    pub(super) fn person(&self) -> Color {
        self.person
    }

    pub(super) fn diagram(&self) -> Diagram {
        Diagram::of_game(&self.game)
    }

    pub(super) fn news(&self) -> String {
        self.news.join("; ")
    }

    pub(super) fn tell(&mut self, news: impl ToString) {
        self.news = vec![news.to_string()];
    }

    pub(super) fn is_over(&self) -> bool {
        self.resigned || self.game.board().is_over()
    }

    pub(super) fn awaits_opponent(&self) -> bool {
        !self.is_over() && self.game.position().turn() != self.person
    }

    /// Plays nothing if cancelled.
    pub(super) fn let_opponent_move(&mut self, cancel: &Cancel) -> Result<()> {
        let Some(turn) = Turn::new(&self.game) else { return Ok(()) };
        match self.opponent.choose(&turn.with_cancel(cancel.clone())) {
            _ if cancel.is_cancelled() => {}
            Err(PlayerError::Resigned) => {
                self.resigned = true;
                self.news.push(format!("{} resigns", !self.person));
            }
            choice => {
                let square = choice.context("the opponent failed")?;
                self.game.play(square).context("the opponent failed")?;
                let source = if self.opponent.chose_from_book() { " from its book" } else { "" };
                self.news.push(format!("{} plays {square}{source}", !self.person));
                self.pass_if_forced();
            }
        }
        Ok(())
    }

    pub(super) fn play(&mut self, square: B::Square) {
        self.news.clear();
        if self.resigned {
            return self.tell("the game is over");
        }
        match self.game.play(square) {
            Ok(()) => self.pass_if_forced(),
            Err(refusal) => self.tell(refusal),
        }
    }

    /// Takes back the person's last move and everything after it.
    pub(super) fn take_back(&mut self) {
        let history = self.game.history();
        let own = history.iter().rposition(|&(position, played)| {
            position.turn() == self.person && played != Move::Pass
        });
        let Some(own) = own else { return self.tell("you have no move to take back") };
        self.tell(format!("took back {}", history[own].1));
        while self.game.history().len() > own {
            self.game.undo();
        }
        self.resigned = false;
    }

    /// Tells the best moves, and gives the first of them.
    pub(super) fn hint(&mut self) -> Option<B::Square> {
        let limits = Limits::default().with_time(HINT_TIME).with_top_moves(3);
        let report = (self.adviser)(self.game.board(), &limits);
        let decimals = if report.is_exact() { 0 } else { 1 };
        let describe =
            |scored: &ScoredMove<_>| format!("{} {:.decimals$}", scored.played(), scored.score());
        match Vec::from_iter(report.moves().iter().map(describe)).join(", ") {
            moves if moves.is_empty() => self.tell("the game is over"),
            moves => self.tell(format!("hint: {moves}")),
        }
        report.best_move()?.square()
    }

    fn pass_if_forced(&mut self) {
        let turn = self.game.position().turn();
        if self.game.play(Move::Pass).is_ok() {
            self.news.push(format!("{turn} passes"));
        }
    }
}
