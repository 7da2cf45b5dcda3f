//! Text, line by line, in whatever encoding people save it.

use alloc::{string::String, vec::Vec};
use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::{MAX_RECORD_BYTES, ReadErrorKind};

/// A line, or what is left of it after the records that it starts with.
pub(super) struct Line {
    text: String,
    start: usize,
    pub(super) number: u64,
    /// The characters before the rest.
    pub(super) column: usize,
}

impl Line {
    pub(super) fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    pub(super) fn skip(&mut self, bytes: usize) {
        self.column += self.rest()[..bytes].chars().count();
        self.start += bytes;
    }

    pub(super) fn skip_while(&mut self, skip: impl Fn(char) -> bool) {
        self.skip(self.rest().len() - self.rest().trim_start_matches(skip).len());
    }
}

pub(super) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}')
}

/// A line ends with LF, CRLF or CR.
pub(super) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// Looking ahead for the LF of a CRLF would hold up a line from a pipe.
    after_cr: bool,
    pub(super) count: u64,
    put_back: Option<Line>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Lines<R> {
        Lines {
            source: BufReader::new(DecodeReaderBytes::new(source)),
            after_cr: false,
            count: 0,
            put_back: None,
        }
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.put_back = Some(line);
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, ReadErrorKind> {
        if self.put_back.is_some() {
            return Ok(self.put_back.take());
        }
        self.count += 1;
        Ok(self.next_bytes()?.map(|bytes| {
            let as_latin_1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
            let text =
                String::from_utf8(bytes).unwrap_or_else(|error| as_latin_1(error.as_bytes()));
            Line { text, start: 0, number: self.count, column: 0 }
        }))
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, ReadErrorKind> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                buffer => buffer?,
            };
            if core::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let taken = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(taken);
            if line.len() > MAX_RECORD_BYTES {
                return Err(ReadErrorKind::TooLong);
            } else if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

/// The lines of one record, and where they begin.
pub(super) struct Passage {
    pub(super) text: String,
    pub(super) line: u64,
    column: usize,
}

impl Passage {
    pub(super) fn at(first: &Line) -> Passage {
        Passage { text: String::new(), line: first.number, column: first.column }
    }

    pub(super) fn push(&mut self, line: &str) -> Result<(), ReadErrorKind> {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += line;
        if self.text.len() > MAX_RECORD_BYTES { Err(ReadErrorKind::TooLong) } else { Ok(()) }
    }

    /// The line and the column, from 1, of the character at an offset.
    pub(super) fn locate(&self, offset: usize) -> (u64, usize) {
        let step = |(line, column), symbol| {
            if symbol == '\n' { (line + 1, 1) } else { (line, column + 1) }
        };
        self.text.chars().take(offset).fold((self.line, self.column + 1), step)
    }
}
