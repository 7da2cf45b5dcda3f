//! The same question about many positions.

use std::{fmt::Display, time::Instant};

use reversi_core::{Move, Rules, sized};
use reversi_search::{Cancel, Goal, Limits, batch};
use reversi_study::{Engine, EngineError};

use super::answer::{Answer, Iteration};

pub(super) struct Query {
    /// A search has none.
    pub(super) goal: Option<Goal>,
    pub(super) limits: Limits,
    /// With this, it asks about every position of a game that has at most so many empty squares.
    pub(super) empties: Option<u32>,
    /// Whether the JSON lists the moves that were scored.
    pub(super) lists_moves: bool,
    /// If the mover must pass, the position after that is asked about too, within these limits.
    pub(super) for_replies: Option<Limits>,
}

impl Query {
    /// Whether the work on a board is too short to share between threads.
    pub(super) fn is_small(&self, board: sized::Board) -> bool {
        board.to_standard().is_some_and(|board| match self.goal {
            Some(_) => batch::is_small_solve(board),
            None => batch::is_small_search(board, &self.limits),
        })
    }

    /// Asks an engine about a position, and times that. `progress` gets a line of text on each iteration.
    pub(super) fn ask(
        &self,
        engine: &mut Engine,
        position: sized::Position,
        cancel: &Cancel,
        mut progress: impl FnMut(&dyn Display),
    ) -> Result<Answer, EngineError> {
        // The result of a search must not depend on the positions before it.
        if self.goal.is_none() {
            engine.clear();
        }
        // Setting the engine up must not count as thinking.
        engine.prepare(position.board().size())?;
        let start = Instant::now();
        let mut think = |board, limits: &Limits| {
            let limits = limits.clone().with_cancel(cancel.clone());
            let tell = |report: &_| progress(&Iteration(report));
            match self.goal {
                Some(goal) => engine.solve(board, goal, &limits, tell),
                None => engine.search(board, &limits, tell),
            }
        };
        let report = think(position.board(), &self.limits)?;
        let replies = match (position.board().play(Move::Pass), &self.for_replies) {
            (Ok(passed), Some(limits)) => Some(think(passed, limits)?),
            _ => None,
        };
        Ok(Answer {
            position,
            report,
            replies,
            time: start.elapsed(),
            lists_moves: self.lists_moves,
        })
    }
}
