//! Text that comes from outside, such as a controller's commands and the names of players.

use std::{
    io::{self, BufRead, Read},
    iter, mem,
};

/// One of the [`bounded_lines`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoundedLine {
    /// The text with its line break. Bytes that are not UTF-8 have become U+FFFD.
    pub text: String,
    /// This is false if the line went beyond the limit, and the rest of it is dropped.
    pub is_whole: bool,
}

/// The lines of a stream, each cut to so many bytes, so that no input can fill the memory.
///
/// A line that is too long comes at once. The rest of it is skipped only on the way to the next.
///
/// ```
/// use reversi_formats::text::bounded_lines;
///
/// let mut lines = bounded_lines(&b"far too long\nquit\n"[..], 8);
/// assert!(!lines.next().unwrap()?.is_whole);
/// assert_eq!(lines.next().unwrap()?.text, "quit\n");
/// # Ok::<_, std::io::Error>(())
/// ```
pub fn bounded_lines(
    mut input: impl BufRead,
    most_bytes: u64,
) -> impl Iterator<Item = io::Result<BoundedLine>> {
    let mut is_within_line = false;
    let mut next_line = move || {
        if mem::take(&mut is_within_line) {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let length = input.by_ref().take(most_bytes).read_until(b'\n', &mut bytes)? as u64;
        is_within_line = length == most_bytes && !bytes.ends_with(b"\n");
        let text = String::from_utf8_lossy(&bytes).into();
        Ok((length > 0).then_some(BoundedLine { text, is_whole: !is_within_line }))
    };
    iter::from_fn(move || next_line().transpose())
}

/// The text with the characters that a terminal, a protocol or XML would act on spelled out, as JSON
/// spells them. Those are the controls, the line separators, and what changes the direction of writing.
///
/// ```
/// use reversi_formats::text::printable;
///
/// assert_eq!(printable("two\nlines \u{202e}Zoë"), r"two\nlines \u202eZoë");
/// ```
pub fn printable(text: &str) -> String {
    let mut printed = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\t' | '\n' | '\r' => printed.extend(symbol.escape_default()),
            _ if is_active(symbol) => printed += &format!("\\u{:04x}", u32::from(symbol)),
            _ => printed.push(symbol),
        }
    }
    printed
}

fn is_active(symbol: char) -> bool {
    let sets_direction = matches!(
        symbol,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let breaks_line = matches!(symbol, '\u{2028}' | '\u{2029}');
    symbol.is_control()
        || sets_direction
        || breaks_line
        || matches!(symbol, '\u{fffe}' | '\u{ffff}')
}
