use std::{fmt, sync::Arc};

/// Where a record, or a fault in it, stands. It prints as in `games.txt: line 3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Only the records of an [`Input`](crate::Input) know its name.
    pub(crate) input: Option<Arc<str>>,
    /// Without a record, this is the input as a whole.
    pub(crate) record: Option<u64>,
    pub(crate) line: Option<u64>,
    pub(crate) column: Option<usize>,
}

impl Place {
    pub(crate) fn of_input(name: &str) -> Place {
        Place { input: Some(name.into()), ..Place::default() }
    }

    pub(crate) fn of_line(line: u64) -> Place {
        Place { line: Some(line), ..Place::default() }
    }

    /// The record's number, from 1. Bad records count too.
    pub fn record(&self) -> u64 {
        self.record.unwrap_or(1)
    }

    /// The line, from 1, unless the file is binary.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The character in that line, from 1, if this is the place of a fault.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.input {
            f.write_str(name)?;
            if self.record.is_some() {
                f.write_str(": ")?;
            }
        }
        match (self.record, self.line, self.column) {
            (_, Some(line), Some(column)) => write!(f, "line {line}, column {column}"),
            (_, Some(line), None) => write!(f, "line {line}"),
            (Some(record), None, _) => write!(f, "game {record}"),
            (None, None, _) => Ok(()),
        }
    }
}
