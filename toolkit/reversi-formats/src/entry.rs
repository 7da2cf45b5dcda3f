use reversi_core::{
    Rules,
    record::{AnyRecord, Record},
    sized,
};

use crate::{Place, ReadError, ReadErrorKind, Tags};

/// A record with what its file says about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry<R = Record> {
    /// The game or the position.
    pub record: R,
    /// Its names, date and result.
    pub tags: Tags,
    /// Where it starts.
    pub place: Place,
    /// A reason to doubt that it is what its writer meant.
    pub warning: Option<Warning>,
}

/// A doubt about a record that was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A PGN game has a result, but the text stops before the game's end and its closing result.
    #[error("the game has a result but is not over, and the text stops; it may be cut short")]
    CutShort,
    /// The score or the fields of a finished transcript name another winner than its moves do.
    #[error("the result that is given has another winner than the board")]
    OtherWinner,
    /// The record gives its result twice, with different winners. The first is kept.
    #[error("the record has two results with different winners; the first is kept")]
    TwoResults,
    /// A known field, such as the result, has a value that is not understood.
    #[error("the {field} {value:?} is not understood, and is left out")]
    #[non_exhaustive]
    UnknownValue {
        /// What the value is meant to be.
        field: &'static str,
        /// The start of the value.
        value: String,
    },
    /// The text is neither UTF-8 nor Windows-1252, and is read in this encoding.
    #[error("the text is not UTF-8, and is read as {0}; check the names")]
    Encoding(&'static str),
    /// More than one of these.
    #[error("{}", Vec::from_iter(.0.iter().map(Warning::to_string)).join("; "))]
    Several(Vec<Warning>),
}

impl Warning {
    pub(crate) fn unknown(field: &'static str, value: &str) -> Warning {
        Warning::UnknownValue { field, value: value.trim().chars().take(60).collect() }
    }
}

impl<R> Entry<R> {
    pub(crate) fn with_warnings(self, more: impl IntoIterator<Item = Warning>) -> Entry<R> {
        let mut all = match self.warning {
            Some(Warning::Several(all)) => all,
            one => Vec::from_iter(one),
        };
        all.extend(more);
        Entry {
            warning: if all.len() > 1 { Some(Warning::Several(all)) } else { all.pop() },
            ..self
        }
    }

    pub(crate) fn map<T>(self, convert: impl FnOnce(R) -> T) -> Entry<T> {
        let Entry { record, tags, place, warning } = self;
        Entry { record: convert(record), tags, place, warning }
    }
}

impl Entry<AnyRecord> {
    /// The entry as a game on a board of any size. A position is a game without moves.
    pub fn into_game(self) -> Entry<sized::Game> {
        self.map(|record| record.into_sized().into_game())
    }

    /// The entry on the standard board.
    ///
    /// # Errors
    ///
    /// If it is on another.
    pub fn into_standard(self) -> Result<Entry, ReadError> {
        let Entry { record, tags, place, warning } = self;
        match record {
            AnyRecord::Standard(record) => Ok(Entry { record, tags, place, warning }),
            AnyRecord::Other(record) => {
                let size = record.position().board().size();
                Err(ReadError::new(place, ReadErrorKind::OtherSize { size }))
            }
        }
    }
}
