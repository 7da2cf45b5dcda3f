//! Search results in the protocol's words.

use std::{
    fmt::Display,
    io::{self, Write},
    time::Duration,
};

use reversi_core::{Move, Score};

use reversi_search::{Certainty, Report, book::BookMove};

pub(super) struct Replies<'a>(pub(super) &'a mut dyn Write);

impl Replies<'_> {
    pub(super) fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.0, "{text}")?;
        self.0.flush()
    }

    /// Sends a line for each move that the report scores.
    pub(super) fn search(&mut self, report: &Report) -> io::Result<()> {
        let depth = match report.certainty() {
            _ if report.is_exact() => "100%".into(),
            // Any other percentage marks a probable solve. This one is that of a single cut at selectivity 4.
            Certainty::Selective => format!("{}@73%", report.depth()),
            _ => report.depth().to_string(),
        };
        report.moves().iter().try_for_each(|scored| {
            let line = String::from_iter(
                scored.line().iter().map(|played| played.upper_case().to_string()),
            );
            self.line(format_args!("search {line} {:.2} 0 {depth}", scored.score().discs()))
        })
    }

    pub(super) fn book(&mut self, choice: &BookMove) -> io::Result<()> {
        let (name, value) = (Move::Place(choice.square()).upper_case(), choice.value().discs());
        self.line(format_args!(
            "book {name} {value:.2} {} {}",
            choice.games().unwrap_or(0),
            choice.depth()
        ))
    }

    pub(super) fn nodes(&mut self, report: &Report, time: Duration) -> io::Result<()> {
        self.line(format_args!("nodestats {} {:.3}", report.nodes(), time.as_secs_f64()))
    }

    pub(super) fn choice(&mut self, chosen: Move, score: Score, time: Duration) -> io::Result<()> {
        let (name, discs, seconds) = (chosen.upper_case(), score.discs(), time.as_secs_f64());
        self.line(format_args!("=== {name}/{discs:.2}/{seconds:.3}"))
    }
}
