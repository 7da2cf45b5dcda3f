//! The same question about many positions.

use std::time::Instant;

use reversi_core::{Move, Rules, sized};
use reversi_search::{Cancel, Goal, Limits, batch};

use super::{Answer, Engine, EngineError, Report};

/// What `reversi solve` and `reversi search` ask about each position.
#[derive(Clone, Debug)]
pub struct Query {
    /// A search has none.
    goal: Option<Goal>,
    limits: Limits,
    lists_moves: bool,
    for_replies: Option<Limits>,
}

impl Query {
    /// A search within these limits, whose result does not depend on the positions before it.
    pub fn search(limits: Limits) -> Query {
        Query { goal: None, limits, lists_moves: false, for_replies: None }
    }

    /// A solve of this goal.
    pub fn solve(goal: Goal, limits: Limits) -> Query {
        Query { goal: Some(goal), ..Query::search(limits) }
    }

    /// Whether a serialised answer lists the moves that were scored.
    #[must_use]
    pub fn with_move_list(self, lists_moves: bool) -> Query {
        Query { lists_moves, ..self }
    }

    /// If the mover must pass, also asks about the position after that, within these limits.
    #[must_use]
    pub fn with_replies(self, limits: Limits) -> Query {
        Query { for_replies: Some(limits), ..self }
    }

    /// Whether the work on a board is too short to share between threads, as a [`batch::Batch`] asks.
    pub fn is_small(&self, board: sized::Board) -> bool {
        board.to_standard().is_some_and(|board| match self.goal {
            Some(_) => batch::is_small_solve(board),
            None => batch::is_small_search(board, &self.limits),
        })
    }
}

impl Engine {
    /// Answers a query about a position, and times that. `progress` gets a line of text on each iteration.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn answer(
        &mut self,
        position: sized::Position,
        query: &Query,
        cancel: &Cancel,
        mut progress: impl FnMut(&dyn std::fmt::Display),
    ) -> Result<Answer, EngineError> {
        if query.goal.is_none() {
            self.clear();
        }
        // A first visit sets the engine up, which must not count as thinking.
        self.prepare(position.board(), query.goal.is_some())?;
        let start = Instant::now();
        let mut ask = |(board, limits): (_, &Limits)| {
            let limits = limits.clone().with_cancel(cancel.clone());
            let tell = |report: &Report| progress(&super::answer::Iteration(report));
            match query.goal {
                Some(goal) => self.solve(board, goal, &limits, tell),
                None => self.search(board, &limits, tell),
            }
        };
        let report = ask((position.board(), &query.limits))?;
        let after_pass = position.board().play(Move::Pass).ok().zip(query.for_replies.as_ref());
        let replies = after_pass.map(ask).transpose()?;
        Ok(Answer {
            position,
            report,
            replies,
            time: start.elapsed(),
            lists_moves: query.lists_moves,
        })
    }
}
