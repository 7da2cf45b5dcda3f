//! What `solve` and `search` print.

use std::{
    fmt::{self, Display},
    time::Duration,
};

use reversi_core::{Rules, Score, SquareSet, sized};
use reversi_search::{Bound, Certainty, ScoredMove, StopReason};
use serde::Serialize;

use super::subject::Origin;
use crate::wording::{short_line, with_commas};

type Report = reversi_search::Report<sized::Square>;

/// What an engine found for a query.
pub(super) struct Answer {
    pub(super) position: sized::Position,
    pub(super) report: Report,
    /// The report on the position after a forced pass, if that was asked for.
    pub(super) replies: Option<Report>,
    pub(super) time: Duration,
    pub(super) lists_moves: bool,
}

impl Answer {
    /// The line above a table of [rows](Answer::row).
    pub(super) const HEADER: &str =
        "   #  empties  depth  move     score  result               nodes   seconds  line";

    /// A row of a table with this number, and a line below it for each further move.
    pub(super) fn row(&self, number: u64) -> String {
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
            short_line(report.line()),
        )];
        lines.extend(move_rows(report).skip(1));
        if let Some(replies) = replies {
            lines.push(format!("{:22}replies, scored for {}:", "", !position.turn()));
            lines.extend(move_rows(replies));
        }
        lines.join("\n")
    }

    pub(super) fn json(&self, origin: Option<Origin>) -> serde_json::Result<String> {
        let report = &self.report;
        serde_json::to_string(&AnswerRow {
            origin,
            position: self.position,
            r#move: report.best_move(),
            score: report.score(),
            exact: report.is_exact(),
            bound: report.bound(),
            certainty: report.certainty(),
            depth: report.depth(),
            pv: report.line(),
            nodes: report.nodes(),
            seconds: self.time.as_secs_f64(),
            moves: self.lists_moves.then(|| report.moves()),
            replies: self.replies.as_ref().map(Report::moves),
        })
    }
}

#[derive(Serialize)]
struct AnswerRow<'a> {
    #[serde(flatten)]
    origin: Option<Origin>,
    position: sized::Position,
    r#move: Option<sized::Move>,
    score: Score,
    exact: bool,
    bound: Bound,
    certainty: Certainty,
    depth: u32,
    pv: &'a [sized::Move],
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<&'a [ScoredMove<sized::Square>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replies: Option<&'a [ScoredMove<sized::Square>]>,
}

/// The work behind some [answers](Answer). It prints as the last line of their table.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) positions: u64,
    nodes: u64,
    time: Duration,
}

impl Totals {
    /// Counts one more answer.
    pub(super) fn add(&mut self, answer: &Answer) {
        self.positions += 1;
        self.nodes += answer.report.nodes();
        self.time += answer.time;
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
        write!(f, "depth {}, {score} {}", report.depth(), short_line(report.line()))
    }
}

fn move_rows(report: &Report) -> impl Iterator<Item = String> {
    report.moves().iter().map(|scored| {
        let score = score_text(scored.score(), scored.bound(), report);
        format!("{:22}{:4}  {score:>8}{:40}{}", "", scored.played(), "", short_line(scored.line()))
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
