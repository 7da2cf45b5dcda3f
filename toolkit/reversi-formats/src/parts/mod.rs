//! What the formats are made of. Nothing in here knows any one format.

pub(crate) mod decoding;
pub(crate) mod fields;
pub(crate) mod lines;
pub(crate) mod moves;
pub(crate) mod nested;
pub(crate) mod passage;
pub(crate) mod properties;
pub(crate) mod replay;
pub(crate) mod result;
pub(crate) mod values;

/// Space within a line. Text that was copied from a web page has no-break spaces.
pub(crate) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() && symbol != '\n'
}
