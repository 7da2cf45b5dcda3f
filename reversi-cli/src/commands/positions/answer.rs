use std::{
    fmt::{self, Display},
    time::Duration,
};

use reversi_core::{Rules, Score, SquareSet, sized};
use reversi_search::{Bound, Certainty, ScoredMove, StopReason};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Value, json};

use super::Report;

/// What an [`Engine`](super::Engine) found for a [`Query`](super::Query).
///
/// It serialises with the fields of `reversi solve --json`.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) position: sized::Position,
    pub(super) report: Report,
    pub(super) replies: Option<Report>,
    pub(super) time: Duration,
    pub(super) lists_moves: bool,
}

impl Answer {
    /// The line above a table of [rows](Answer::row).
    pub const HEADER: &str =
        "   #  empties  depth  move     score  result               nodes   seconds  line";

    /// The report on the position.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The report on the position after a forced pass, if that was asked for.
    pub fn replies(&self) -> Option<&Report> {
        self.replies.as_ref()
    }

    /// The time that both took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// A row of a table with this number, and a line below it for each further move.
    pub fn row(&self, number: u64) -> String {
        let Answer { position, report, replies, time, .. } = self;
        let result = match (report.stop_reason(), report.certainty()) {
            (Some(StopReason::Cancelled), _) => "interrupted",
            _ if report.is_exact() => "exact",
            (_, Certainty::Proved) => "bound",
            (_, Certainty::Selective) => "selective",
            _ => "estimate",
        };
        let mut lines = vec![format!(
            "{number:4}  {:7}  {:5}  {:4}  {:>8}  {result:11}  {:>13}  {:8.3}  {}",
            position.board().empties().count(),
            report.depth(),
            report.best_move().map_or("-".into(), |best| best.to_string()),
            score_text(report.score(), report.bound(), report),
            with_commas(report.nodes()),
            time.as_secs_f64(),
            best_line(report),
        )];
        lines.extend(move_rows(report).skip(1));
        if let Some(replies) = replies {
            lines.push(format!("{:22}replies, scored for {}:", "", !position.turn()));
            lines.extend(move_rows(replies));
        }
        lines.join("\n")
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("position", &self.position)?;
        let report: Value = json!(self.report);
        for name in ["move", "score", "exact", "bound", "certainty", "depth", "pv", "nodes"] {
            fields.serialize_entry(name, &report[name])?;
        }
        fields.serialize_entry("seconds", &self.time.as_secs_f64())?;
        if self.lists_moves {
            fields.serialize_entry("moves", self.report.moves())?;
        }
        if let Some(replies) = &self.replies {
            fields.serialize_entry("replies", replies.moves())?;
        }
        fields.end()
    }
}

/// The work behind some [answers](Answer). It prints as the last line of their table.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    positions: u64,
    nodes: u64,
    time: Duration,
}

impl Totals {
    /// Counts one more answer.
    pub fn add(&mut self, answer: &Answer) {
        self.positions += 1;
        self.nodes += answer.report.nodes();
        self.time += answer.time;
    }

    /// The answers counted so far.
    pub fn positions(&self) -> u64 {
        self.positions
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (positions, nodes) = (self.positions, with_commas(self.nodes));
        let seconds = self.time.as_secs_f64();
        let speed = self.nodes as f64 / seconds.max(1e-9) / 1e6;
        write!(f, "{positions} positions, {nodes} nodes in {seconds:.3} s ({speed:.1} M nodes/s)")
    }
}

/// A report as a line of progress.
pub(super) struct Iteration<'a>(pub(super) &'a Report);

impl Display for Iteration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Iteration(report) = self;
        let score = score_text(report.score(), report.bound(), report);
        write!(f, "depth {}, {score} {}", report.depth(), best_line(report))
    }
}

fn best_line(report: &Report) -> String {
    report.moves().first().map(ScoredMove::short_line).unwrap_or_default()
}

fn move_rows(report: &Report) -> impl Iterator<Item = String> {
    report.moves().iter().map(|scored| {
        let score = score_text(scored.score(), scored.bound(), report);
        format!("{:22}{:4}  {score:>8}{:40}{}", "", scored.played(), "", scored.short_line())
    })
}

fn score_text(score: Score, bound: Bound, report: &Report) -> String {
    let relation = match bound {
        Bound::Exact => "",
        Bound::Lower => ">=",
        Bound::Upper => "<=",
    };
    let decimals = if report.certainty() == Certainty::Heuristic { 2 } else { 0 };
    format!("{relation}{score:.decimals$}")
}

pub(crate) fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
