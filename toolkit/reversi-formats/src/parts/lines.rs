//! Text, line by line, in whatever encoding people save it.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read},
    mem,
};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytes;

use crate::{MAX_RECORD_BYTES, ReadError, ReadErrorKind};

const BUFFER_BYTES: usize = 8192;

/// A line, or what is left of it after the records or the label that it starts with.
#[derive(Clone)]
pub(crate) struct Line {
    text: String,
    start: usize,
    pub(crate) number: u64,
    /// The number of characters before the rest.
    pub(crate) column: usize,
}

impl Line {
    pub(crate) fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    pub(crate) fn skip(&mut self, bytes: usize) {
        self.column += self.rest()[..bytes].chars().count();
        self.start += bytes;
    }

    pub(crate) fn skip_while(&mut self, skip: impl Fn(char) -> bool) {
        self.skip(self.rest().len() - self.rest().trim_start_matches(skip).len());
    }
}

pub(crate) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}')
}

/// The lines of a text. Each ends with LF, CRLF or CR.
pub(crate) struct Lines<B: ?Sized> {
    /// Looking ahead for the LF of a CRLF would hold up a line from a pipe.
    after_cr: bool,
    /// The bytes that the source has handed over and that no line has taken yet.
    buffered: usize,
    /// A source that filled the whole buffer probably has more at hand.
    was_full: bool,
    count: u64,
    /// The lines that were put back, with the next one last.
    put_back: Vec<Line>,
    source: B,
}

/// The lines of any source, so that the formats need not be generic.
pub(crate) type AnyLines<'a> = Lines<dyn BufRead + 'a>;

pub(crate) type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

impl<R: Read> Lines<Decoded<R>> {
    pub(crate) fn new(source: R) -> Lines<Decoded<R>> {
        Lines {
            after_cr: false,
            buffered: 0,
            was_full: false,
            count: 0,
            put_back: Vec::new(),
            source: BufReader::with_capacity(BUFFER_BYTES, DecodeReaderBytes::new(source)),
        }
    }

    /// What has arrived beyond the last line.
    pub(crate) fn buffer(&self) -> &[u8] {
        self.source.buffer()
    }
}

impl<B: BufRead + ?Sized> Lines<B> {
    pub(crate) fn put_back(&mut self, line: Line) {
        self.put_back.push(line);
    }

    /// Puts back lines that are in the order in which they were read.
    pub(crate) fn put_all_back(&mut self, lines: Vec<Line>) {
        self.put_back.extend(lines.into_iter().rev());
    }

    pub(crate) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        self.count += 1;
        let number = self.count;
        let bytes = self.next_bytes().map_err(|kind| ReadError::in_line(number, kind))?;
        Ok(bytes.map(|bytes| {
            let text =
                String::from_utf8(bytes).unwrap_or_else(|error| legacy_text(error.as_bytes()));
            Line { text, start: 0, number, column: 0 }
        }))
    }

    /// The next line, unless it has yet to be sent. The writer of a pipe may be waiting for our answer.
    pub(crate) fn next_if_sent(&mut self) -> Result<Option<Line>, ReadError> {
        let is_sent =
            !self.put_back.is_empty() || self.was_full || self.buffered > self.after_cr.into();
        if is_sent { self.next() } else { Ok(None) }
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, ReadErrorKind> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                buffer => buffer?,
            };
            if self.buffered == 0 {
                self.was_full = buffer.len() == BUFFER_BYTES;
            }
            let start = usize::from(mem::take(&mut self.after_cr) && buffer[0] == b'\n');
            let end = (start..buffer.len()).find(|&index| matches!(buffer[index], b'\n' | b'\r'));
            line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let taken = end.map_or(buffer.len(), |end| end + 1);
            self.buffered = buffer.len() - taken;
            self.source.consume(taken);
            if line.len() > MAX_RECORD_BYTES {
                return Err(ReadErrorKind::TooLong);
            } else if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

/// Decodes Windows-1252, which has all the letters of Latin-1.
pub(crate) fn legacy_text(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into()
}
