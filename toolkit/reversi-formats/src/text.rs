//! Text that comes from outside, such as a controller's commands and the names of players.

use std::io::{self, BufRead, Read};

pub(crate) const MAX_LINE_BYTES: u64 = 1 << 16;

pub(crate) struct Line {
    pub(crate) text: String,
    /// This is false if the line went beyond the limit, and the rest of it was dropped.
    pub(crate) is_whole: bool,
}

pub(crate) fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64;
    let is_whole = length < MAX_LINE_BYTES || bytes.ends_with(b"\n");
    if !is_whole {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| Line { text: String::from_utf8_lossy(&bytes).into(), is_whole }))
}

/// The text without the characters that a terminal, a protocol or XML would act on.
pub(crate) fn printable(text: &str) -> String {
    let is_active = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    text.replace(is_active, " ")
}
