//! What the keys and the plain lines both drive: a game, puzzles or a drill.

use anyhow::{Context, Result};
use reversi_core::{Diagram, sized};
use reversi_search::Cancel;
use reversi_study::sitting::Coach;

/// Each request is answered in the [`news`](Lesson::news).
pub(super) trait Lesson: Send {
    /// What `next` goes on to.
    const PART: &str;

    fn game(&self) -> sized::Game;
    fn heading(&self) -> String;
    fn news(&self) -> String;
    fn awaits_opponent(&self) -> bool;
    /// Whether no move can be made.
    fn is_over(&self) -> bool;
    /// Whether nothing is left to do on this board.
    fn is_done(&self) -> bool;
    fn let_opponent_move(&mut self, cancel: &Cancel) -> Result<()>;
    fn play(&mut self, square: sized::Square) -> Result<()>;
    fn take_back(&mut self) -> Result<()>;
    /// Gives the square to point at.
    fn hint(&mut self) -> Result<Option<sized::Square>>;
    /// Says whether there was a further part.
    fn next(&mut self) -> Result<bool>;

    /// Says whether the person's time has just run out.
    fn check_clock(&mut self) -> bool {
        false
    }

    /// Whether there is no reason to stay on the screen.
    fn is_finished(&self) -> bool {
        false
    }

    fn diagram(&self) -> Diagram {
        self.game().diagram().with_ansi_colors()
    }
}

impl Lesson for Coach {
    const PART: &str = "puzzle";

    fn game(&self) -> sized::Game {
        self.sitting().game().clone()
    }

    fn heading(&self) -> String {
        self.heading()
    }

    fn news(&self) -> String {
        self.news()
    }

    fn awaits_opponent(&self) -> bool {
        self.sitting().awaits_opponent()
    }

    fn is_over(&self) -> bool {
        self.sitting().is_over()
    }

    fn is_done(&self) -> bool {
        self.is_done()
    }

    fn let_opponent_move(&mut self, cancel: &Cancel) -> Result<()> {
        self.let_opponent_move(cancel).context("the opponent failed")
    }

    fn play(&mut self, square: sized::Square) -> Result<()> {
        Ok(self.play(square)?)
    }

    fn take_back(&mut self) -> Result<()> {
        Ok(self.take_back()?)
    }

    fn hint(&mut self) -> Result<Option<sized::Square>> {
        Ok(self.hint()?)
    }

    fn next(&mut self) -> Result<bool> {
        Ok(self.next_puzzle()?)
    }

    fn check_clock(&mut self) -> bool {
        self.check_clock()
    }
}
