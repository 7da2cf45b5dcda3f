//! Cutting text into records, each of a format told by its first line.

use alloc::string::String;
use std::io::Read;

use super::{
    AnyLines, Found, Line, Place, ReadError, ReadErrorKind, is_blank,
    lines::{Decoded, Lines},
    prose,
};
use crate::{
    Color,
    record::{
        formats::{SYNTAXES, csv::Table, diagram, fields::Fields, plain},
        starts_with_position,
    },
    scanner::Scanner,
    sized::Size,
};

/// Zebra stops reading a script here.
const END_OF_SCRIPT: &str = "% End of the endgame script";

/// How a format is told and read. A new format is a file with one of these, and an item in [`SYNTAXES`].
pub(crate) struct Syntax {
    /// Whether a record of this format begins with this text.
    pub(crate) opens: fn(&str, &mut Context) -> bool,
    /// Reads the record that begins with this line, and puts back any lines that it looked at beyond.
    pub(crate) read: fn(Line, &mut AnyLines<'_>, &mut Context) -> Found,
}

/// What the text has said so far that bears on the next record.
#[derive(Default)]
pub(crate) struct Context {
    /// The size of the board that bare transcripts are played on.
    pub(crate) size: Size,
    pub(crate) preamble: Preamble,
    /// The table that the last rows belonged to.
    pub(crate) table: Option<Table>,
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

pub(super) struct Text<R> {
    lines: Lines<Decoded<R>>,
    context: Context,
    has_begun: bool,
    has_good_record: bool,
}

impl<R: Read> Text<R> {
    pub(super) fn new(source: R, size: Size) -> Text<R> {
        let context = Context { size, ..Context::default() };
        Text { lines: Lines::new(source), context, has_begun: false, has_good_record: false }
    }

    pub(super) fn next(&mut self) -> Option<Found> {
        let found = self
            .next_opening()
            .transpose()?
            .and_then(|(line, syntax)| (syntax.read)(line, &mut self.lines, &mut self.context));
        self.context.preamble = Preamble::default();
        self.has_begun = true;
        self.has_good_record |= found.is_ok();
        Some(found)
    }

    /// Skips what stands between records, up to the start of the next.
    fn next_opening(&mut self) -> Result<Option<(Line, &'static Syntax)>, ReadError> {
        while let Some(mut line) = self.lines.next()? {
            line.skip_while(is_blank);
            if line.rest().starts_with(END_OF_SCRIPT) {
                break;
            } else if !self.has_good_record && self.is_binary(line.rest()) {
                return Err(Place::of_line(line.number).error(ReadErrorKind::Binary));
            } else if let Some(syntax) = self.recognize(&mut line) {
                return Ok(Some((line, syntax)));
            }
        }
        Ok(None)
    }

    /// The format of the record on a line, after any label. Other lines are noted in the context.
    fn recognize(&mut self, line: &mut Line) -> Option<&'static Syntax> {
        let (text, context) = (line.rest(), &mut self.context);
        if let Some(syntax) = opened_by(text, context) {
            return Some(syntax);
        } else if prose::is_comment(text) || diagram::is_frame(text) {
            return None;
        } else if starts_with_position(&Scanner::new(text)) && !has_label(text) {
            return Some(&plain::SYNTAX);
        }

        let turn = diagram::stated_turn(text);
        context.preamble.turn = turn.or(context.preamble.turn);
        if let Some(fields) = prose::fields(text) {
            context.preamble.fields.update(fields);
        } else if let Some(length) = prose::label_length(text) {
            line.skip(length);
            (context.preamble.has_label, context.is_prose) = (true, true);
            return opened_by(line.rest(), context).or(Some(&plain::SYNTAX));
        } else if prose::holds_record(text) {
            // The parser will say what is wrong with it.
            return Some(&plain::SYNTAX);
        } else if turn.is_some() {
            return None;
        } else if prose::has_words(text) && (context.is_prose || !self.has_begun) {
            context.preamble.heading = Some(text.into());
        } else {
            return Some(&plain::SYNTAX);
        }
        context.is_prose = true;
        None
    }

    /// Whether control characters, which text hardly has, abound in a line and in what follows it.
    fn is_binary(&self, line: &str) -> bool {
        let controls = |bytes: &[u8]| {
            bytes.iter().filter(|byte| matches!(byte, 0..=0x08 | 0x0e..=0x19)).count()
        };
        let (in_line, ahead) = (controls(line.as_bytes()), self.lines.buffer());
        let is_record =
            || opened_by(line, &mut Context::default()).is_some() || prose::holds_record(line);
        in_line + controls(ahead) > ((line.len() + ahead.len()) / 32).max(3)
            && (in_line > 0 || !is_record())
    }
}

/// The rows of a board could pass for a label, so one before a board needs its colon.
fn has_label(text: &str) -> bool {
    prose::label_length(text).is_some_and(|length| text[..length].contains(':'))
}

pub(super) fn opened_by(text: &str, context: &mut Context) -> Option<&'static Syntax> {
    SYNTAXES.into_iter().find(|syntax| (syntax.opens)(text, context))
}
