//! Numbers, results and lines of play, as several tables show them.

use std::fmt::Display;

use reversi_core::{Move, Outcome};
use reversi_formats::Ending;

/// The number with a comma between every three digits.
pub(crate) fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

/// A number and its noun, as in `1 line` and `2 lines`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first ten moves of a line.
pub(crate) fn short_line(line: &[Move<impl Display>]) -> String {
    const SHOWN: usize = 10;
    let mut words = Vec::from_iter(line.iter().take(SHOWN).map(Move::to_string));
    if line.len() > SHOWN {
        words.push("...".into());
    }
    words.join(" ")
}

/// Who won and how. The discs do not decide a game that was lost on time or resigned, so it shows none.
pub(crate) fn result(outcome: Outcome, margin: Option<f64>, ending: Ending) -> String {
    let agreed = if ending == Ending::Agreement { ", agreed" } else { "" };
    let Outcome::Win(winner) = outcome else { return format!("draw{agreed}") };
    match (ending, margin) {
        (Ending::Time, _) => format!("{winner} won on time"),
        (Ending::Resignation, _) => format!("{} resigned", !winner),
        (_, Some(margin)) => format!("{winner} by {}{agreed}", margin.abs()),
        (_, None) => format!("{winner} won{agreed}"),
    }
}
