//! Running `solve` or `search` on a position, and printing its report as a row or as JSON.

use std::{
    fmt::Display,
    io,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, ProgressBar};
use reversi_core::{Board, Move, Rules, Score, SquareSet, record::Record, sized};
use reversi_search::{Bound, Certainty, Limits, Report, ScoredMove, StopReason};
use serde_json::json;

use crate::{
    Status,
    batch::Context,
    input::Origin,
    interrupt,
    output::{self, OutputArgs, json_score},
};

/// As many moves of the best line as fit beside the other columns.
const MOVES_SHOWN: usize = 10;

/// Searches a board within limits, and tells of its progress.
pub(crate) trait Search<B: Rules>:
    FnMut(B, &Limits, &dyn Fn(&Report<B::Square>)) -> Report<B::Square>
{
}

impl<B: Rules, F> Search<B> for F where
    F: FnMut(B, &Limits, &dyn Fn(&Report<B::Square>)) -> Report<B::Square>
{
}

/// What is asked about each record.
pub(crate) struct Request {
    pub(crate) limits: Limits,
    /// The limits for the replies to a forced pass, if those are wanted.
    pub(crate) replies: Option<Limits>,
}

/// A record of either kind of board, with what a search made of it.
pub(crate) enum AnyAnswer {
    Standard(Answer<Board>),
    Other(Answer<sized::Board>),
}

pub(crate) struct Answer<B: Rules> {
    pub(crate) record: Record<B>,
    pub(crate) place: Origin,
    pub(crate) report: Report<B::Square>,
    replies: Option<Report<B::Square>>,
    time: Duration,
}

impl<B: Rules> Answer<B> {
    /// Times one search, and shows its progress unless others run beside it.
    pub(crate) fn find(
        record: Record<B>,
        place: Origin,
        request: &Request,
        context: Context<'_>,
        mut search: impl Search<B>,
    ) -> Answer<B> {
        let spinner = if context.is_alone { output::spinner() } else { ProgressBar::hidden() };
        let progress = |report: &Report<_>| {
            if !spinner.is_hidden() {
                let (score, line) =
                    (score_text(report.score(), report.bound(), report), line_text(report.line()));
                spinner.set_message(format!("{place}: depth {}, {score} {line}", report.depth()));
            }
        };
        let (start, board) = (Instant::now(), record.position().board());
        let (report, replies) = interrupt::during(|cancel| {
            let mut search = |board, limits: &Limits| {
                search(board, &limits.clone().with_cancel(cancel.clone()), &progress)
            };
            let after_pass = board.play(Move::Pass).ok().zip(request.replies.as_ref());
            (
                search(board, &request.limits),
                after_pass.map(|(board, limits)| search(board, limits)),
            )
        });
        Answer { record, place, report, replies, time: start.elapsed() }
    }
}

pub(crate) struct Results {
    json: bool,
    list_moves: bool,
    positions: u64,
    nodes: u64,
    time: Duration,
}

impl Results {
    pub(crate) fn new(output: &OutputArgs, list_moves: bool) -> Results {
        Results { json: output.json, list_moves, positions: 0, nodes: 0, time: Duration::ZERO }
    }

    pub(crate) fn print<B: Rules>(&mut self, answer: &Answer<B>) -> io::Result<Status> {
        let Answer { report, time, .. } = answer;
        self.positions += 1;
        self.nodes += report.nodes();
        self.time += *time;
        if self.json {
            self.print_json(answer)?;
        } else {
            self.print_row(answer)?;
        }
        let was_interrupted = report.stop_reason() == Some(StopReason::Cancelled);
        Ok(if was_interrupted { Status::Interrupted } else { Status::Success })
    }

    /// Prints the totals of several positions, and the command's own last word.
    pub(crate) fn finish(&self, conclusion: Option<String>) -> io::Result<()> {
        if self.json {
            conclusion.into_iter().for_each(output::note);
            return Ok(());
        }
        if self.positions > 1 {
            let (nodes, seconds) = (HumanCount(self.nodes), self.time.as_secs_f64());
            let speed = self.nodes as f64 / seconds.max(1e-9) / 1e6;
            let positions = self.positions;
            output::print(format!(
                "\n{positions} positions, {nodes} nodes in {seconds:.3} s ({speed:.1} M nodes/s)"
            ))?;
        }
        conclusion.into_iter().try_for_each(output::print)
    }

    fn print_json(&self, answer: &Answer<impl Rules>) -> io::Result<()> {
        let Answer { record, report, replies, time, .. } = answer;
        let mut object = json!({
            "position": record.position(),
            "move": report.best_move(),
            "score": json_score(report.score()),
            "exact": report.is_exact(),
            "bound": report.bound().to_string(),
            "certainty": report.certainty().to_string(),
            "depth": report.depth(),
            "pv": report.line(),
            "nodes": report.nodes(),
            "seconds": time.as_secs_f64(),
        });
        if self.list_moves {
            let entry = |scored: &ScoredMove<_>| {
                let (score, bound) = (json_score(scored.score()), scored.bound().to_string());
                json!({ "move": scored.played(), "score": score, "bound": bound, "pv": scored.line() })
            };
            object["moves"] = report.moves().iter().map(entry).collect();
            if let Some(replies) = replies {
                object["replies"] = replies.moves().iter().map(entry).collect();
            }
        }
        output::print(object)
    }

    fn print_row(&self, answer: &Answer<impl Rules>) -> io::Result<()> {
        let Answer { record, report, replies, time, .. } = answer;
        if self.positions == 1 {
            output::print(
                "   #  empties  depth  move     score  result               nodes   seconds  line",
            )?;
        }
        let result = match (report.stop_reason(), report.certainty()) {
            (Some(StopReason::Cancelled), _) => "interrupted",
            _ if report.is_exact() => "exact",
            (_, Certainty::Proved) => "bound",
            (_, Certainty::Selective) => "selective",
            _ => "estimate",
        };
        output::print(format_args!(
            "{:4}  {:7}  {:5}  {:4}  {:>8}  {result:11}  {:>13}  {:8.3}  {}",
            self.positions,
            record.position().board().empties().count(),
            report.depth(),
            report.best_move().map_or("-".into(), |best| best.to_string()),
            score_text(report.score(), report.bound(), report),
            HumanCount(report.nodes()).to_string(),
            time.as_secs_f64(),
            line_text(report.line()),
        ))?;
        print_moves(report, 1)?;
        replies.iter().try_for_each(|replies| {
            output::print(format_args!(
                "{:22}replies, scored for {}:",
                "",
                !record.position().turn()
            ))?;
            print_moves(replies, 0)
        })
    }
}

fn print_moves(report: &Report<impl Copy + Display>, skipped: usize) -> io::Result<()> {
    report.moves().iter().skip(skipped).try_for_each(|scored| {
        let (score, line) =
            (score_text(scored.score(), scored.bound(), report), line_text(scored.line()));
        output::print(format_args!("{:22}{:4}  {score:>8}{:40}{line}", "", scored.played(), ""))
    })
}

fn score_text(score: Score, bound: Bound, report: &Report<impl Copy>) -> String {
    let relation = match bound {
        Bound::Exact => "",
        Bound::Lower => ">=",
        Bound::Upper => "<=",
    };
    let decimals = if report.certainty() == Certainty::Heuristic { 2 } else { 0 };
    format!("{relation}{score:.decimals$}")
}

pub(crate) fn line_text(line: &[Move<impl Display>]) -> String {
    let shown = line.iter().take(MOVES_SHOWN).map(Move::to_string);
    Vec::from_iter(shown.chain((line.len() > MOVES_SHOWN).then(|| "...".into()))).join(" ")
}
