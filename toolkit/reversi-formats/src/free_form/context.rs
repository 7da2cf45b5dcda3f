use reversi_core::{Color, sized::Size};

use super::layout::Layout;
use crate::{InputFormat, parts::fields::Fields};

/// What the text has said so far that bears on the next record.
#[derive(Default)]
pub(crate) struct Context {
    /// The size of the board that bare transcripts are played on.
    pub(crate) size: Size,
    /// The format that the user has named.
    pub(crate) format: Option<InputFormat>,
    pub(crate) layout: Option<Layout>,
    pub(crate) preamble: Preamble,
    /// The fields that have stood above their games.
    pub(crate) above: Fields,
    /// The fields that have stood below their games.
    pub(crate) below: Fields,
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
    /// The line of the first field that only a game can have.
    pub(crate) fields_line: Option<u64>,
    /// Whether the record follows a label on its line.
    pub(crate) has_label: bool,
}
