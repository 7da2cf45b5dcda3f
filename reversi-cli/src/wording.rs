//! Numbers and lines of play, as several tables show them.

use std::fmt::Display;

use reversi_core::Move;

/// The number with a comma between every three digits.
pub(crate) fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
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
