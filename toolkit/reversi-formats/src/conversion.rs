//! Writing the records of an input in another format.

use std::{fmt::Write, str::FromStr};

use reversi_core::{
    record::{AnyRecord, Record},
    sized::{Position, Size},
};

use crate::{Entry, Format, PositionRows, ReadError};

/// What to make of records, on boards of any size. It parses from a format's name, or `csv`.
///
/// ```
/// use reversi_core::sized::Size;
/// use reversi_formats::{Conversion, Input};
///
/// let entry = Input::Text("F5 D6".into()).records(Size::STANDARD, |_, _| {})?.only()?;
/// assert_eq!("transcript".parse::<Conversion>()?.apply(entry, Size::STANDARD)?, "f5d6\n");
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conversion {
    /// Each record in this format.
    Records(Format),
    /// A table with a row for every position, as [`PositionRows`] describes.
    Positions,
}

/// A name that is no [`Conversion`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected transcript, obf, ggf, pgn, sgf or csv")]
#[non_exhaustive]
pub struct ParseConversionError;

impl Conversion {
    /// The line that goes before all records, if there is one.
    pub fn header(self) -> Option<&'static str> {
        (self == Conversion::Positions).then_some(PositionRows::HEADER)
    }

    /// The entry's lines, for a reader that takes bare transcripts to be of `size`.
    ///
    /// # Errors
    ///
    /// If the format has no board of the record's size.
    pub fn apply(self, entry: Entry<AnyRecord>, size: Size) -> Result<String, ReadError> {
        let Entry { record, tags, place, .. } = entry;
        // The formats write a character at a time, so an empty string would grow many times.
        let mut text = String::with_capacity(1024);
        let written = match (self, record) {
            (Conversion::Positions, record) => {
                let game = record.into_sized().into_game();
                write!(text, "{}", PositionRows::new(place.record(), &game, &tags))
            }
            (Conversion::Records(to), AnyRecord::Standard(record)) => {
                writeln!(text, "{}", to.display(&record, &tags))
            }
            (Conversion::Records(Format::Transcript), AnyRecord::Other(Record::Game(game)))
                if game.start() == Position::start_sized(size) && !game.history().is_empty() =>
            {
                writeln!(text, "{game}")
            }
            (Conversion::Records(to), AnyRecord::Other(record)) => {
                let fault = "this format has only the 8x8 board; use transcript, obf or ggf";
                let lines = to
                    .display_sized(&record, &tags)
                    .ok_or_else(|| ReadError::refusal(place, fault))?;
                writeln!(text, "{lines}")
            }
        };
        written.expect("a string takes any text");
        Ok(text)
    }
}

impl FromStr for Conversion {
    type Err = ParseConversionError;

    fn from_str(name: &str) -> Result<Conversion, ParseConversionError> {
        let table = name.eq_ignore_ascii_case("csv").then_some(Conversion::Positions);
        name.parse().ok().map(Conversion::Records).or(table).ok_or(ParseConversionError)
    }
}
