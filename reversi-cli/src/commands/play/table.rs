//! What a person can do and is told, whichever way they type.

use std::{time::Duration, vec};

use anyhow::{Context, Result};
use reversi_core::{Color, Diagram, Move, sized};
use reversi_lab::{
    engine::Engine,
    sitting::Sitting,
    study::{Quiz, Verdict},
};
use reversi_search::{Cancel, Limits};

const HINT_TIME: Duration = Duration::from_millis(400);

pub(super) struct Table {
    pub(super) sitting: Sitting<sized::Board>,
    adviser: Engine,
    /// This is the answer to the person's last command, if it was no move.
    pub(super) remark: Option<String>,
    /// These puzzles are still to come.
    puzzles: vec::IntoIter<sized::Game>,
    /// The verdict is that on the person's last move.
    quiz: Option<(Quiz, Option<Verdict>)>,
}

impl Table {
    pub(super) fn new(sitting: Sitting<sized::Board>, adviser: Engine) -> Table {
        Table { sitting, adviser, remark: None, puzzles: Vec::new().into_iter(), quiz: None }
    }

    pub(super) fn set_puzzles(&mut self, puzzles: Vec<sized::Game>) -> Result<bool> {
        self.puzzles = puzzles.into_iter();
        self.next_puzzle()
    }

    /// Says whether there was another.
    pub(super) fn next_puzzle(&mut self) -> Result<bool> {
        self.remark = Some("there is no further puzzle".into());
        let Some(game) = self.puzzles.next() else { return Ok(false) };
        let quiz = Quiz::new(game.position(), &mut self.adviser)?;
        self.sitting.restart(game, quiz.side());
        (self.quiz, self.remark) = (Some((quiz, None)), None);
        Ok(true)
    }

    /// Whether a finished game leaves nothing to do. A missed puzzle can be tried again.
    pub(super) fn is_done(&self) -> bool {
        self.sitting.is_over() && !matches!(self.quiz, Some((_, Some(Verdict::Missed))))
    }

    /// The person's side or task, and the clocks.
    pub(super) fn heading(&self) -> String {
        let clocks = [Color::Black, Color::White].into_iter().filter_map(|side| {
            let seconds = self.sitting.time_left(side)?.as_millis().div_ceil(1000);
            Some(format!("   {side} {}:{:02}", seconds / 60, seconds % 60))
        });
        match self.quiz {
            Some((quiz, _)) => format!("{quiz} ({} more to come)", self.puzzles.len()),
            None => format!("you play {}{}", self.sitting.person(), String::from_iter(clocks)),
        }
    }

    pub(super) fn diagram(&self) -> Diagram {
        self.sitting.game().diagram().with_ansi_colors()
    }

    pub(super) fn news(&self) -> String {
        let events = || self.sitting.events().iter().map(ToString::to_string).collect();
        let mut news: Vec<_> = self.remark.clone().map_or_else(events, |remark| vec![remark]);
        news.extend(self.quiz.and_then(|(_, verdict)| Some(verdict?.to_string())));
        news.join("; ")
    }

    pub(super) fn let_opponent_move(&mut self, cancel: &Cancel) -> Result<()> {
        self.remark = None;
        self.sitting.let_opponent_move(cancel).context("the opponent failed")?;
        self.judge()
    }

    pub(super) fn play(&mut self, square: sized::Square) -> Result<()> {
        self.remark = self.sitting.play(square).err().map(|refusal| refusal.to_string());
        if self.remark.is_some() { Ok(()) } else { self.judge() }
    }

    fn judge(&mut self) -> Result<()> {
        if let Some((quiz, verdict)) = &mut self.quiz {
            *verdict = Some(quiz.verdict(self.sitting.game().position(), &mut self.adviser)?);
        }
        Ok(())
    }

    pub(super) fn take_back(&mut self) -> Result<()> {
        let done = self.sitting.take_back().map(|square| format!("took back {square}"));
        self.remark = done.or(Some("you have no move to take back".into()));
        self.judge()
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
