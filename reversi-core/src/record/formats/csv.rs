//! Tables with a header, a column of transcripts, and perhaps others with names and results.

use alloc::{string::String, vec, vec::Vec};

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{Tags, fields::Fields};
use crate::{
    Game, ParseError, ParseErrorKind, Square,
    record::reader::{AnyLines, Context, Found, Line, Passage, Syntax, prose},
    scanner::Scanner,
    sized::Size,
};

pub(crate) const SYNTAX: Syntax = Syntax { opens, read };

pub(crate) struct Table {
    delimiter: u8,
    parser: csv_core::Reader,
    names: Vec<String>,
    /// The column of the transcripts.
    moves: usize,
}

struct Cell {
    text: String,
    /// The number of bytes in the row before it.
    start: usize,
}

fn opens(line: &str, context: &mut Context) -> bool {
    if let Some(table) = Table::under_heading(line, context) {
        context.table = Some(table);
    }
    context.table.as_mut().is_some_and(|table| table.has_row(line))
}

fn read(first: Line, lines: &mut AnyLines<'_>, context: &mut Context) -> Found {
    let table = context.table.as_mut().expect("only a table has rows");
    let (mut passage, mut is_open) = (Passage::of(&first), has_open_quote(first.rest()));
    while is_open && let Some(line) = lines.next()? {
        passage.push(&line)?;
        is_open ^= has_open_quote(line.rest());
    }
    passage.conclude_standard(table.parse(&passage.text, is_open))
}

impl Table {
    /// The table whose header is the last heading, and whose first row this is.
    fn under_heading(row: &str, context: &Context) -> Option<Table> {
        let header = context.preamble.heading.as_deref()?;
        let is_other = row.parse::<Game>().is_ok() || row.starts_with(['(', '[', '{']);
        if is_other || context.size != Size::STANDARD {
            return None;
        }
        let count = |delimiter: &u8| header.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count)?;
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        let mut table = Table { delimiter, parser, names: Vec::new(), moves: 0 };
        table.names = table.cells(header).into_iter().map(|cell| cell.text).collect();

        // Names vary, so the transcripts are told by their content. An opening may stand beside them.
        let lengths = Vec::from_iter(table.cells(row).iter().map(|cell| squares_in(&cell.text)));
        let most = lengths.iter().copied().max().filter(|&most| most > 0)?;
        table.moves = lengths.iter().position(|&length| length == most)?;
        let is_clear = lengths.iter().filter(|&&length| length == most).count() == 1;
        (is_clear && table.has_row(row)).then_some(table)
    }

    /// Neither a header that is repeated nor a line of empty cells is a row.
    fn has_row(&mut self, line: &str) -> bool {
        if !line.as_bytes().contains(&self.delimiter) && !line.starts_with('"') {
            return false;
        }
        let cells = self.cells(line);
        let texts = || cells.iter().map(|cell| cell.text.trim());
        (cells.len() == self.names.len() || has_open_quote(line))
            && !texts().eq(self.names.iter().map(|name| name.trim()))
            && !texts().all(str::is_empty)
    }

    fn parse(&mut self, row: &str, is_open: bool) -> Result<(Game, Tags), ParseError> {
        let (cells, mut scanner) = (self.cells(row), Scanner::new(row));
        let has_moves = |cell: &&Cell| !cell.text.trim().is_empty();
        let Some(moves) = cells.get(self.moves).filter(has_moves).filter(|_| !is_open) else {
            return Err(scanner.error(ParseErrorKind::Expected(
                "a row with moves in their column, and every quote closed",
            )));
        };
        scanner.by_ref().take(row[..moves.start].chars().count()).for_each(drop);
        scanner.eat("\"");
        let game = moves.text.parse::<Game>().map_err(|error| scanner.nested(error))?;

        let mut fields = Fields::default();
        self.names.iter().zip(&cells).for_each(|(name, cell)| fields.set(name, &cell.text));
        let tags = fields.tags(game.position());
        Ok((game, tags))
    }

    fn cells(&mut self, row: &str) -> Vec<Cell> {
        self.parser.reset();
        let (mut cells, mut output) = (Vec::new(), vec![0; row.len() + 1]);
        let (mut start, mut taken, mut length) = (0, 0, 0);
        loop {
            let (result, read, written) =
                self.parser.read_field(&row.as_bytes()[taken..], &mut output[length..]);
            (taken, length) = (taken + read, length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    let text = String::from_utf8_lossy(&output[..length]).into();
                    cells.push(Cell { text, start });
                    (start, length) = (taken, 0);
                }
                ReadFieldResult::End | ReadFieldResult::OutputFull => return cells,
            }
        }
    }
}

/// The number of squares in a cell that begins with a move.
fn squares_in(cell: &str) -> usize {
    let (mut scanner, mut squares) = (Scanner::new(cell), 0);
    while scanner.peek().is_some() {
        match Square::scan(&mut scanner) {
            Some(_) => squares += 1,
            None => _ = scanner.next(),
        }
    }
    if prose::starts_with_move(cell) { squares } else { 0 }
}

/// Whether a cell goes on in the next line.
fn has_open_quote(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}
