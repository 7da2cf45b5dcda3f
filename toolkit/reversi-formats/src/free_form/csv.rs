//! Tables with a header, a column of transcripts, and perhaps others with names and results.

use csv_core::{ReadFieldResult, ReaderBuilder};
use reversi_core::{Game, Square, notation::Scanner, sized::Size};

use super::{
    context::Context,
    plain::{self, Scored},
    prose,
};
use crate::{
    error::{RecordError, expected},
    parts::{
        fields::Fields,
        lines::{AnyLines, Line},
        moves::starts_with_move,
        passage::{Found, Passage},
    },
};

/// The usual names of the column of transcripts, without case, punctuation or the word "game".
const MOVES: [&str; 6] = ["kifu", "movelist", "moves", "movesequence", "record", "transcript"];

pub(crate) struct Columns {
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

/// A header makes no record, but the rows after it do.
pub(crate) fn opens(line: &str, current: &mut Option<Columns>, context: &mut Context) -> bool {
    if context.size != Size::STANDARD {
        return false;
    } else if let Some(table) = Columns::named_by(line) {
        *current = Some(table);
        context.is_prose = true;
        return false;
    }
    if current.as_mut().is_some_and(|table| table.has_row(line)) {
        return true;
    }
    let guessed = context.preamble.heading.as_ref().and_then(|header| Columns::above(line, header));
    guessed.map(|table| *current = Some(table)).is_some()
}

pub(crate) fn read(first: Line, lines: &mut AnyLines<'_>, table: &mut Columns) -> Found {
    let (mut passage, mut is_open) = (Passage::of(&first), has_open_quote(first.rest()));
    while is_open && let Some(line) = lines.next()? {
        passage.push(&line)?;
        is_open ^= has_open_quote(line.rest());
    }
    let cells = if is_open { Vec::new() } else { table.cells(&passage.text) };
    let parsed = table.parse(&passage.text, &cells);
    let fields =
        Fields::of(table.names.iter().zip(&cells).map(|(name, cell)| (&**name, &*cell.text)));
    plain::conclude(&passage, parsed, &fields)
}

impl Columns {
    fn new(header: &str) -> Columns {
        let count = |delimiter: &u8| header.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        let mut table = Columns { delimiter, parser, names: Vec::new(), moves: 0 };
        table.names = table.cells(header).into_iter().map(|cell| cell.text).collect();
        table
    }

    /// The table of a header in which a column has one of the usual names.
    fn named_by(header: &str) -> Option<Columns> {
        let is_usual = |name: &str| {
            let name = name.to_ascii_lowercase().replace(|next: char| !next.is_alphabetic(), "");
            MOVES.contains(&name.trim_start_matches("game"))
        };
        let delimiters = [',', ';', '\t'];
        if !header.contains(delimiters)
            || !header.split(delimiters).any(|name| name.len() < 24 && is_usual(name))
        {
            return None;
        }
        let table = Columns::new(header);
        let moves = table.names.iter().position(|name| is_usual(name))?;
        (!prose::holds_record(header)).then_some(Columns { moves, ..table })
    }

    /// The table of any other header, if its first row has a cell of moves.
    fn above(row: &str, header: &str) -> Option<Columns> {
        let mut table = Columns::new(header);
        table.moves = longest_transcript(&table.cells(row))?;
        (row.parse::<Game>().is_err() && table.has_row(row)).then_some(table)
    }

    /// Neither a repeated header nor a line of empty cells is a row. Empty cells at the end do not count.
    fn has_row(&mut self, line: &str) -> bool {
        if !line.as_bytes().contains(&self.delimiter) && !line.starts_with('"') {
            return false;
        }
        let cells = self.cells(line);
        let filled =
            cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1);
        let fits = has_open_quote(line) || (filled..=cells.len()).contains(&self.names.len());
        let is_header = cells.iter().map(|cell| &cell.text).eq(&self.names);
        filled > 0 && fits && !is_header
    }

    fn parse(&mut self, row: &str, cells: &[Cell]) -> Result<Scored, RecordError> {
        // A column named "moves" may only count them.
        if cells.get(self.moves).is_some_and(|cell| cell.text.parse::<u32>().is_ok()) {
            self.moves = longest_transcript(cells).unwrap_or(self.moves);
        }
        let mut scanner = Scanner::new(row);
        let Some(moves) = cells.get(self.moves).filter(|cell| !cell.text.is_empty()) else {
            let part = "a row with moves in their column, and every quote closed";
            return Err(expected(&scanner, part));
        };
        scanner.split_at(moves.start);
        scanner.eat_while(|next| next == ' ' || next == '"');
        plain::parse(&moves.text)
            .map_err(|error| RecordError { offset: scanner.offset() + error.offset, ..error })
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
                    let text = String::from_utf8_lossy(&output[..length]);
                    // A space before a quote keeps the parser from taking it off.
                    let quoted = text.strip_prefix(" \"").and_then(|rest| rest.strip_suffix('"'));
                    let text = quoted.unwrap_or(&text).trim().into();
                    cells.push(Cell { text, start });
                    (start, length) = (taken, 0);
                }
                ReadFieldResult::End | ReadFieldResult::OutputFull => return cells,
            }
        }
    }
}

/// The cell with the most moves, unless two tie. An opening may stand beside a game.
fn longest_transcript(cells: &[Cell]) -> Option<usize> {
    let lengths = Vec::from_iter(cells.iter().map(|cell| squares_in(&cell.text)));
    let most = lengths.iter().copied().max().filter(|&most| most > 0)?;
    let mut longest = (0..lengths.len()).filter(|&column| lengths[column] == most);
    longest.next().filter(|_| longest.next().is_none())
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
    if starts_with_move(cell) { squares } else { 0 }
}

/// Whether a cell goes on in the next line.
fn has_open_quote(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}
