//! Names and numbers inside records.
//!
//! The formats have no common way to escape a character, and GGF has none at all. So whatever
//! another program could take for the end of a name is written as in a URL: `%5D` for `]`.

use std::fmt::{self, Write};

use reversi_core::notation::Scanner;

use crate::error::{RecordError, expected};

/// Displays text with these characters and all control characters escaped.
pub(crate) struct Escaped<'a> {
    pub(crate) text: &'a str,
    /// These are written by their code, as in `%5D`.
    pub(crate) by_code: &'static [char],
    /// These are written after a backslash, as in `\]`.
    pub(crate) by_backslash: &'static [char],
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.char_indices().try_for_each(|(index, symbol)| {
            let looks_coded = code_at(&self.text[index..]).is_some();
            if looks_coded || symbol.is_control() || self.by_code.contains(&symbol) {
                write!(f, "%{:02X}", u32::from(symbol))
            } else if self.by_backslash.contains(&symbol) {
                write!(f, "\\{symbol}")
            } else {
                f.write_char(symbol)
            }
        })
    }
}

/// Undoes [`Escaped`]. An empty name is none.
pub(crate) fn unescape(mut text: &str, takes_backslash: impl Fn(char) -> bool) -> Option<String> {
    let mut plain = String::new();
    while let Some(symbol) = text.chars().next() {
        let next = text[symbol.len_utf8()..].chars().next();
        let (symbol, length) = match (code_at(text), next) {
            (Some(coded), _) => (Some(coded), 3),
            // This is SGF's soft line break.
            (_, Some('\n')) if symbol == '\\' && takes_backslash('\n') => (None, 2),
            (_, Some(next)) if symbol == '\\' && takes_backslash(next) => {
                (Some(next), 1 + next.len_utf8())
            }
            _ => (Some(symbol), symbol.len_utf8()),
        };
        plain.extend(symbol);
        text = &text[length..];
    }
    (!plain.is_empty()).then_some(plain)
}

/// Only the codes that we write count, so that other people's `%20` stays as it is.
fn code_at(text: &str) -> Option<char> {
    let digits = text.strip_prefix('%')?.get(..2).filter(|digits| !digits.starts_with('+'))?;
    let symbol = char::from(u8::from_str_radix(digits, 16).ok()?);
    (symbol.is_control() || "%[];\\".contains(symbol)).then_some(symbol)
}

/// A finite number, with a decimal point or a decimal comma.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The number in a value that may also be empty or unknown.
pub(crate) fn optional_number(value: &Scanner<'_>) -> Result<Option<f64>, RecordError> {
    match value.rest().trim() {
        "" | "?" | "-" => Ok(None),
        text => number(text).map(Some).ok_or(expected(value, "a number")),
    }
}
