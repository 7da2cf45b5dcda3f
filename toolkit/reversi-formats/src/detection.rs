//! Cutting text into records, each of a format told by its first line.

use std::{io::Read, mem};

use reversi_core::{
    notation::{Scanner, starts_with_position},
    sized::Size,
};

use crate::{
    InputFormat, ReadError, ReadErrorKind,
    formats::{Syntax, diagram, fen, game_tree, json, pgn, signed},
    free_form::{
        context::{Context, Preamble},
        csv,
        layout::Layout,
        link, plain, prose,
    },
    parts::{
        lines::{Decoded, Line, Lines, is_blank},
        moves::starts_with_move,
        passage::Found,
    },
};

/// Zebra stops reading a script here.
const END_OF_SCRIPT: &str = "% End of the endgame script";

/// A binary file shows itself within this many lines.
const LINES_OF_HEADER: u64 = 16;

/// What a line begins.
#[derive(Clone, Copy, PartialEq)]
enum Beginning {
    Record(Syntax),
    Table(csv::Part),
    Link,
    /// The players of another game, though those above it have had none.
    Players,
}

/// It also takes the lines that no other format will, and says what is wrong with them.
const PLAIN: Beginning = Beginning::Record(Syntax::Plain);

pub(crate) struct Text<R> {
    lines: Lines<Decoded<R>>,
    context: Context,
    /// The table that the last rows belonged to.
    table: Option<csv::Table>,
    /// Where the diagrams of this text have their side to move.
    captions: Option<diagram::Captions>,
    /// The players of the saved match that is being read.
    players: Vec<String>,
    /// What the last record was.
    last: Option<Beginning>,
    has_good_record: bool,
}

impl<R: Read> Text<R> {
    pub(crate) fn new(source: R, size: Size, format: Option<InputFormat>) -> Text<R> {
        let layout = (format == Some(InputFormat::Wrapped)).then_some(Layout::Wrapped);
        Text {
            lines: Lines::new(source),
            context: Context { size, format, layout, ..Context::default() },
            table: None,
            captions: None,
            players: Vec::new(),
            last: None,
            has_good_record: false,
        }
    }

    pub(crate) fn next(&mut self) -> Option<Found> {
        loop {
            let found = match self.next_opening().transpose()? {
                Ok((line, beginning)) => self.read_in_format(line, beginning),
                Err(error) => Some(Err(error)),
            };
            self.context.preamble = Preamble::default();
            if let Some(found) = found {
                self.has_good_record |= found.is_ok();
                return Some(
                    found.map(|entry| entry.with_warnings(self.lines.decoder.warning.take())),
                );
            }
        }
    }

    /// Holds a record to the format that the user has named.
    fn read_in_format(&mut self, first: Line, beginning: Beginning) -> Option<Found> {
        let Some(format) = self.context.format else { return self.read(first, beginning) };
        let is_position = beginning == PLAIN && !starts_with_move(first.rest());
        let wanted = match format {
            InputFormat::Pgn if beginning == PLAIN && !is_position => {
                return self.read(first, Beginning::Record(Syntax::Pgn));
            }
            InputFormat::Obf => is_position.then_some(PLAIN),
            InputFormat::Transcript | InputFormat::Wrapped if beginning == Beginning::Link => {
                Some(beginning)
            }
            InputFormat::Csv => Some(Beginning::Table(csv::Part::Row)),
            _ => Syntax::of(format).map(Beginning::Record),
        };
        let found = self.read(first, beginning)?;
        Some(found.and_then(|entry| match wanted == Some(beginning) {
            true => Ok(entry),
            false => Err(ReadError::new(entry.place, ReadErrorKind::OtherFormat(format))),
        }))
    }

    /// The header of a table or of a saved match gives nothing.
    fn read(&mut self, first: Line, beginning: Beginning) -> Option<Found> {
        let Text { lines, context, table, captions, players, .. } = self;
        self.last = Some(beginning);
        Some(match beginning {
            Beginning::Table(csv::Part::Header) => return None,
            Beginning::Table(csv::Part::Row) => {
                csv::read(first, lines, table.as_mut().expect("only a table has rows"), context)
            }
            Beginning::Players => {
                let line = context.preamble.fields_line.unwrap_or(first.number);
                lines.put_back(first);
                Err(stray_fields(line))
            }
            Beginning::Link => link::read(&first, context.size, &mut context.preamble.fields),
            Beginning::Record(syntax) => match syntax {
                Syntax::GameTree => game_tree::read(first, lines, context.format),
                Syntax::Json => json::read(first, lines, players).transpose()?,
                Syntax::Pgn => pgn::read(first, lines),
                Syntax::Diagram => diagram::read(first, lines, context.preamble.turn, captions),
                Syntax::Plain => plain::read(first, lines, context),
                Syntax::Signed => signed::read(&first),
                Syntax::Fen => fen::read(&first, context.preamble.fields.names()),
            },
        })
    }

    fn begun_by(&mut self, text: &str) -> Option<Beginning> {
        let syntax = Syntax::opened_by(text);
        // Thousands of these may share a line, so the rest of it is not searched for each.
        let is_bracketed = matches!(syntax, Some(Syntax::GameTree | Syntax::Json | Syntax::Pgn));
        let may_be_row =
            self.context.format.map_or(!is_bracketed, |format| format == InputFormat::Csv);
        if may_be_row && let Some(part) = csv::part_of(text, &mut self.table, &mut self.context) {
            return Some(Beginning::Table(part));
        }
        syntax.map(Beginning::Record)
    }

    /// Skips what stands between records, up to the start of the next.
    fn next_opening(&mut self) -> Result<Option<(Line, Beginning)>, ReadError> {
        while let Some(mut line) = self.lines.next()? {
            let is_first_part = line.column == 0;
            line.skip_while(is_blank);
            if line.rest().starts_with(END_OF_SCRIPT) {
                return Ok(None);
            } else if is_first_part
                && !self.has_good_record
                && line.number <= LINES_OF_HEADER
                && self.is_binary(line.rest())
            {
                return Err(ReadError::in_line(line.number, ReadErrorKind::Binary));
            } else if let Some(beginning) = self.recognize(&mut line, is_first_part) {
                return Ok(Some((line, beginning)));
            }
        }
        // Fields that are left over show that they were given to the wrong games, or that one is missing.
        match mem::take(&mut self.context.preamble.fields_line)
            .filter(|_| self.context.last_listed.is_some() || self.context.layout.is_some())
        {
            Some(line) if self.last == Some(PLAIN) => Err(stray_fields(line)),
            _ => Ok(None),
        }
    }

    /// The format of the record on a line, after any label. Other lines are noted in the context.
    fn recognize(&mut self, line: &mut Line, is_first_part: bool) -> Option<Beginning> {
        let text = line.rest();
        if !is_first_part
            && let Some(length) =
                prose::label_length(prose::head(text)).filter(|_| Syntax::opened_by(text).is_none())
        {
            line.skip(length);
            return self.begun_by(line.rest()).or(Some(PLAIN));
        } else if let Some(beginning) = self.begun_by(text) {
            return Some(beginning);
        } else if prose::is_comment(text) || diagram::is_frame(text) {
            return None;
        } else if starts_with_position(&Scanner::new(text)) && !has_label(text) {
            return Some(PLAIN);
        } else if link::opens(text) {
            return Some(Beginning::Link);
        }

        let Context { preamble, is_prose, .. } = &mut self.context;
        let turn = diagram::stated_turn(text);
        preamble.turn = turn.or(preamble.turn);
        if let Some(fields) = prose::fields(text) {
            if preamble.fields.repeats_player(&fields) {
                return Some(Beginning::Players);
            }

            preamble.fields_line =
                preamble.fields_line.or(fields.need_game().then_some(line.number));
            preamble.fields.update(fields);
        } else if let Some(length) = prose::label_length(text) {
            line.skip(length);
            (preamble.has_label, *is_prose) = (true, true);
            return self.begun_by(line.rest()).or(Some(PLAIN));
        } else if prose::holds_record(text) {
            // The parser will say what is wrong with it.
            return Some(PLAIN);
        } else if turn.is_some() {
            return None;
        } else if prose::has_words(text) && (*is_prose || self.last.is_none()) {
            preamble.heading = Some(text.into());
        } else {
            return Some(PLAIN);
        }
        *is_prose = true;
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

fn stray_fields(line: u64) -> ReadError {
    ReadError::in_line(
        line,
        ReadErrorKind::Misfit("no game follows these fields, and they fit none above"),
    )
}

/// The rows of a board could pass for a label, so one before a board needs its colon.
fn has_label(text: &str) -> bool {
    prose::label_length(text).is_some_and(|length| text[..length].contains(':'))
}
