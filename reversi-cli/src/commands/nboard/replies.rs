//! Search results in the protocol's words.

use std::{io, time::Duration};

use reversi_core::Move;
use reversi_search::{Certainty, Report, book::BookMove};

use crate::output;

pub(super) fn move_name(played: Move) -> String {
    played.square().map_or("PA".into(), |square| square.to_string().to_uppercase())
}

/// A line for each move that the report scores.
pub(super) fn print_search(report: &Report) -> io::Result<()> {
    let depth = match report.certainty() {
        _ if report.is_exact() => "100%".into(),
        // Any other percentage marks a probable solve. This one is that of a single cut at the boldest rehearsal.
        Certainty::Selective => format!("{}@73%", report.depth()),
        _ => report.depth().to_string(),
    };
    report.moves().iter().try_for_each(|scored| {
        let line = String::from_iter(scored.line().iter().copied().map(move_name));
        output::print(format_args!("search {line} {:.2} 0 {depth}", scored.score().discs()))
    })
}

pub(super) fn print_book(choice: &BookMove) -> io::Result<()> {
    let (name, value) = (move_name(choice.square().into()), choice.value().discs());
    output::print(format_args!("book {name} {value:.2} {} {}", choice.games(), choice.depth()))
}

pub(super) fn print_nodes(report: &Report, time: Duration) -> io::Result<()> {
    output::print(format_args!("nodestats {} {:.3}", report.nodes(), time.as_secs_f64()))
}
