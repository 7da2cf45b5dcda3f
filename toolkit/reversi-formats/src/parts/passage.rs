//! The text of one record, which knows where in the file its faults are.

use std::iter;

use reversi_core::record::{AnyRecord, Record};

use super::lines::Line;
use crate::{Entry, MAX_RECORD_BYTES, Place, ReadError, ReadErrorKind, Tags, error::RecordError};

/// A record as a format has read it. The reader adds its number.
pub(crate) type Found = Result<Entry<AnyRecord>, ReadError>;

pub(crate) struct Passage {
    pub(crate) text: String,
    line: u64,
    column: usize,
}

impl Passage {
    /// An empty passage that will begin with the rest of this line.
    pub(crate) fn at(first: &Line) -> Passage {
        Passage { text: String::new(), line: first.number, column: first.column }
    }

    /// The passage of just the rest of this line.
    pub(crate) fn of(first: &Line) -> Passage {
        Passage { text: first.rest().into(), ..Passage::at(first) }
    }

    /// Adds the first so many bytes of the rest of a line.
    pub(crate) fn push_part(&mut self, line: &Line, bytes: usize) -> Result<(), ReadError> {
        if line.number != self.line {
            // Spaces stand in for what was skipped, so that the columns stay true.
            self.text.extend(iter::once('\n').chain(iter::repeat_n(' ', line.column)));
        }
        self.text += &line.rest()[..bytes];
        if self.text.len() > MAX_RECORD_BYTES {
            return Err(ReadError::in_line(line.number, ReadErrorKind::TooLong));
        }
        Ok(())
    }

    pub(crate) fn push(&mut self, line: &Line) -> Result<(), ReadError> {
        self.push_part(line, line.rest().len())
    }

    /// The entry for what was parsed from this text, or the fault with its line and column.
    pub(crate) fn conclude(&self, parsed: Result<(AnyRecord, Tags), RecordError>) -> Found {
        let (record, tags) = parsed.map_err(|error| self.locate(error))?;
        Ok(Entry { record, tags, place: Place::of_line(self.line), warning: None })
    }

    pub(crate) fn locate(&self, RecordError { offset, kind }: RecordError) -> ReadError {
        let step = |(line, column), symbol| {
            if symbol == '\n' { (line + 1, 1) } else { (line, column + 1) }
        };
        let (line, column) =
            self.text.chars().take(offset).fold((self.line, self.column + 1), step);
        let column = (!self.text.is_empty()).then_some(column);
        ReadError::new(Place { column, ..Place::of_line(line) }, kind)
    }

    /// The same for a format that has only the standard board.
    pub(crate) fn conclude_standard(
        &self,
        parsed: Result<(impl Into<Record>, Tags), RecordError>,
    ) -> Found {
        self.conclude(parsed.map(|(record, tags)| (AnyRecord::Standard(record.into()), tags)))
    }
}
