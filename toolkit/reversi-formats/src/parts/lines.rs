//! Text, line by line.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read},
    mem,
};

use encoding_rs_io::DecodeReaderBytes;

use super::decoding::Decoder;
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

    /// The rest, without the blanks around it.
    pub(crate) fn trimmed(&self) -> &str {
        self.rest().trim_matches(is_blank)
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
    pub(crate) decoder: Decoder,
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
            decoder: Decoder::default(),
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
        let Some(bytes) = bytes else { return Ok(None) };
        // Asking for more than has arrived would hold up a line from a pipe.
        let ahead =
            if self.buffered > 0 { self.source.fill_buf().unwrap_or_default() } else { &[] };
        Ok(Some(Line { text: self.decoder.decode(bytes, ahead), start: 0, number, column: 0 }))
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
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|end| start + end);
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
