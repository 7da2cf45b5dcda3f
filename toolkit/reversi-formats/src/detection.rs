//! Cutting text into records, each of a format told by its first line.

use std::io::Read;

use reversi_core::{
    notation::{Scanner, starts_with_position},
    sized::Size,
};

use crate::{
    ReadError, ReadErrorKind,
    formats::{Syntax, diagram, fen, game_tree, json, pgn, signed},
    free_form::{
        context::{Context, Preamble},
        csv, plain, prose,
    },
    parts::{
        lines::{Decoded, Line, Lines, is_blank},
        passage::Found,
    },
};

/// Zebra stops reading a script here.
const END_OF_SCRIPT: &str = "% End of the endgame script";

/// What a line begins.
enum Beginning {
    Record(Syntax),
    /// A row of the current table.
    Row,
}

pub(crate) struct Text<R> {
    lines: Lines<Decoded<R>>,
    context: Context,
    /// The columns of the table that the last rows belonged to.
    table: Option<csv::Columns>,
    has_begun: bool,
    has_good_record: bool,
}

impl<R: Read> Text<R> {
    pub(crate) fn new(source: R, size: Size) -> Text<R> {
        let context = Context { size, ..Context::default() };
        Text {
            lines: Lines::new(source),
            context,
            table: None,
            has_begun: false,
            has_good_record: false,
        }
    }

    pub(crate) fn next(&mut self) -> Option<Found> {
        let found = self
            .next_opening()
            .transpose()?
            .and_then(|(line, beginning)| self.read(line, beginning));
        self.context.preamble = Preamble::default();
        self.has_begun = true;
        self.has_good_record |= found.is_ok();
        Some(found)
    }

    fn read(&mut self, first: Line, beginning: Beginning) -> Found {
        let Text { lines, context, table, .. } = self;
        let Beginning::Record(syntax) = beginning else {
            return csv::read(first, lines, table.as_mut().expect("only a table has rows"));
        };
        match syntax {
            Syntax::GameTree => game_tree::read(first, lines),
            Syntax::Json => json::read(first, lines),
            Syntax::Pgn => pgn::read(first, lines),
            Syntax::Diagram => diagram::read(first, lines, context.preamble.turn),
            Syntax::Plain => plain::read(first, lines, context),
            Syntax::Signed => signed::read(&first),
            Syntax::Fen => fen::read(&first, context.preamble.fields.names()),
        }
    }

    fn begun_by(&mut self, text: &str) -> Option<Beginning> {
        if csv::opens(text, &mut self.table, &mut self.context) {
            return Some(Beginning::Row);
        }
        Syntax::opened_by(text).map(Beginning::Record)
    }

    /// Skips what stands between records, up to the start of the next.
    fn next_opening(&mut self) -> Result<Option<(Line, Beginning)>, ReadError> {
        while let Some(mut line) = self.lines.next()? {
            line.skip_while(is_blank);
            if line.rest().starts_with(END_OF_SCRIPT) {
                break;
            } else if !self.has_good_record && self.is_binary(line.rest()) {
                return Err(ReadError::in_line(line.number, ReadErrorKind::Binary));
            } else if let Some(beginning) = self.recognize(&mut line) {
                return Ok(Some((line, beginning)));
            }
        }
        Ok(None)
    }

    /// The format of the record on a line, after any label. Other lines are noted in the context.
    fn recognize(&mut self, line: &mut Line) -> Option<Beginning> {
        /// It also takes the lines that no other format will, and says what is wrong with them.
        const PLAIN: Beginning = Beginning::Record(Syntax::Plain);

        let text = line.rest();
        if let Some(beginning) = self.begun_by(text) {
            return Some(beginning);
        } else if prose::is_comment(text) || diagram::is_frame(text) {
            return None;
        } else if starts_with_position(&Scanner::new(text)) && !has_label(text) {
            return Some(PLAIN);
        }

        let context = &mut self.context;
        let turn = diagram::stated_turn(text);
        context.preamble.turn = turn.or(context.preamble.turn);
        if let Some(fields) = prose::fields(text) {
            context.preamble.fields.update(fields);
        } else if let Some(length) = prose::label_length(text) {
            line.skip(length);
            (context.preamble.has_label, context.is_prose) = (true, true);
            return self.begun_by(line.rest()).or(Some(PLAIN));
        } else if prose::holds_record(text) {
            // The parser will say what is wrong with it.
            return Some(PLAIN);
        } else if turn.is_some() {
            return None;
        } else if prose::has_words(text) && (context.is_prose || !self.has_begun) {
            context.preamble.heading = Some(text.into());
        } else {
            return Some(PLAIN);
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
        let is_record = || Syntax::opened_by(line).is_some() || prose::holds_record(line);
        in_line + controls(ahead) > ((line.len() + ahead.len()) / 32).max(3)
            && (in_line > 0 || !is_record())
    }
}

/// The rows of a board could pass for a label, so one before a board needs its colon.
fn has_label(text: &str) -> bool {
    prose::label_length(text).is_some_and(|length| text[..length].contains(':'))
}
