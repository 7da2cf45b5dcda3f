use reversi_core::{Color, sized::Size};

use crate::parts::fields::Fields;

/// What the text has said so far that bears on the next record.
#[derive(Default)]
pub(crate) struct Context {
    /// The size of the board that bare transcripts are played on.
    pub(crate) size: Size,
    pub(crate) preamble: Preamble,
    /// The number of the last line that held a whole transcript.
    pub(crate) last_listed: Option<u64>,
    /// Words are a fault among bare records, but not in a text that has a title, labels or fields.
    pub(crate) is_prose: bool,
}

/// What stands between the last record and the next.
#[derive(Default)]
pub(crate) struct Preamble {
    /// The last line of words, which may name the columns of a table.
    pub(crate) heading: Option<String>,
    /// The side in a heading such as "Black to move".
    pub(crate) turn: Option<Color>,
    pub(crate) fields: Fields,
    /// Whether the record follows a label on its line.
    pub(crate) has_label: bool,
}
