//! What a person can do and is told, whichever way they type.

use std::time::Duration;

use anyhow::{Context, Result};
use reversi_core::{Diagram, Move, sized};
use reversi_lab::{engine::Engine, sitting::Sitting};
use reversi_search::{Cancel, Limits};

const HINT_TIME: Duration = Duration::from_millis(400);

pub(super) struct Table {
    pub(super) sitting: Sitting<sized::Board>,
    adviser: Engine,
    /// This is the answer to the person's last command, if it was no move.
    pub(super) remark: Option<String>,
}

impl Table {
    pub(super) fn new(sitting: Sitting<sized::Board>, adviser: Engine) -> Table {
        Table { sitting, adviser, remark: None }
    }

    pub(super) fn diagram(&self) -> Diagram {
        self.sitting.game().diagram().with_ansi_colors()
    }

    pub(super) fn news(&self) -> String {
        let events = || Vec::from_iter(self.sitting.events().iter().map(ToString::to_string));
        self.remark.clone().unwrap_or_else(|| events().join("; "))
    }

    pub(super) fn let_opponent_move(&mut self, cancel: &Cancel) -> Result<()> {
        self.remark = None;
        self.sitting.let_opponent_move(cancel).context("the opponent failed")
    }

    pub(super) fn play(&mut self, square: sized::Square) {
        self.remark = self.sitting.play(square).err().map(|refusal| refusal.to_string());
    }

    pub(super) fn take_back(&mut self) {
        let done = self.sitting.take_back().map(|square| format!("took back {square}"));
        self.remark = done.or(Some("you have no move to take back".into()));
    }

    /// Tells the best moves, and gives the first of them.
    pub(super) fn hint(&mut self) -> Result<Option<sized::Square>> {
        let limits = Limits::default().with_time(HINT_TIME).with_top_moves(3);
        let report = self.adviser.search(self.sitting.game().board(), &limits, |_| {})?;
        let decimals = if report.is_exact() { 0 } else { 1 };
        let moves =
            report.moves().iter().map(|m| format!("{} {:.decimals$}", m.played(), m.score()));
        let hint =
            report.best_move().map(|_| format!("hint: {}", Vec::from_iter(moves).join(", ")));
        self.remark = hint.or(Some("the game is over".into()));
        Ok(report.best_move().and_then(Move::square))
    }
}
