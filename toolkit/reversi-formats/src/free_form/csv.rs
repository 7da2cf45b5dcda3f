//! Tables with a header, a column of transcripts or of positions, and perhaps others with names and results.

use csv_core::{ReadFieldResult, ReaderBuilder};
use reversi_core::{
    Color, Game,
    notation::{Scanner, starts_with_position},
};

use super::{context::Context, plain, prose, transcript::Transcript};
use crate::{
    InputFormat, ReadError, ReadErrorKind,
    parts::{
        fields::{Fields, plain_name},
        lines::{AnyLines, Line},
        moves::starts_with_move,
        passage::{Found, Passage},
    },
};

/// The usual names of columns, as [`plain_name`] gives them and without the word "game".
const MOVES: [&str; 7] =
    ["kifu", "movelist", "moves", "movesequence", "record", "transcript", "棋譜"];
const BOARD: [&str; 4] = ["board", "obf", "position", "squares"];
const TURN: [&str; 7] = ["color", "colour", "player", "side", "sidetomove", "tomove", "turn"];

pub(crate) struct Table {
    delimiter: char,
    parser: Box<csv_core::Reader>,
    names: Vec<String>,
    /// The column of the games or positions, once a row has shown it.
    records: Option<usize>,
}

#[derive(Default)]
struct Cell {
    text: String,
    /// The number of bytes in the row before it.
    start: usize,
}

/// What a line is to a table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Header,
    Row,
}

/// A header begins a new table, which holds until the next.
pub(crate) fn part_of(
    line: &str,
    current: &mut Option<Table>,
    context: &mut Context,
) -> Option<Part> {
    let must_be_header =
        context.format == Some(InputFormat::Csv) && current.is_none() && !prose::is_comment(line);
    if must_be_header || is_header(line) {
        (*current, context.is_prose) = (Some(Table::new(line)), true);
        return Some(Part::Header);
    }
    if !current.as_mut().is_some_and(|table| table.has_row(line)) {
        *current = Some(Table::above(line, context.preamble.heading.as_ref()?)?);
    }
    Some(Part::Row)
}

fn is_header(line: &str) -> bool {
    let delimiters = [',', ';', '\t'];
    let is_usual =
        |name: &str| name.len() < 24 && (is_named(name, &MOVES) || is_named(name, &BOARD));
    line.contains(delimiters)
        && line.split(delimiters).any(is_usual)
        && !prose::holds_record(line)
        && !line
            .split(delimiters)
            .any(|cell| cell.trim_matches([' ', '"']).parse::<reversi_core::Square>().is_ok())
}

fn is_named(name: &str, usual: &[&str]) -> bool {
    usual.contains(&plain_name(name).trim_start_matches("game"))
}

pub(crate) fn read(
    first: Line,
    lines: &mut AnyLines<'_>,
    table: &mut Table,
    context: &Context,
) -> Found {
    let fault = |why| Err(ReadError::in_line(first.number, ReadErrorKind::Misfit(why)));
    let (mut passage, mut cells) = (Passage::of(&first), vec![Cell::default()]);
    table.parser.reset();
    let mut is_whole = table.feed(first.rest(), 0, &mut cells);
    while !is_whole {
        // A quote that is never closed would swallow the rows below it.
        let next = lines.next()?;
        let closes = |text: &str| {
            text.split('"').nth(1).is_some_and(|after| {
                after.chars().next().is_none_or(|next| next == table.delimiter)
            })
        };
        let Some(line) =
            next.as_ref().filter(|line| closes(line.rest()) || !table.looks_like_row(line.rest()))
        else {
            lines.put_all_back(Vec::from_iter(next));
            return fault("a cell of this row opens a quote, and does not close it");
        };
        let start = passage.text.len() + 1;
        passage.push(line)?;
        is_whole = table.feed(line.rest(), start, &mut cells);
    }

    if cells.iter().skip(table.names.len()).any(|cell| !cell.value().is_empty()) {
        return fault(
            "this row has more cells than the header; put quotes around a cell that holds the delimiter",
        );
    }
    let column = table.records.or_else(|| table.column_of_records(&cells));
    let Some(record) =
        column.and_then(|column| cells.get(column)).filter(|cell| !cell.value().is_empty())
    else {
        return fault("this row has no moves and no position in their column");
    };
    let mut text = record.value().to_owned();
    if let Some(turn) = table.column(&TURN).and_then(|column| cells.get(column))
        && lacks_turn(&text)
    {
        text = format!("{text} {}", turn.value());
    }
    let (before, rest) = passage.text.split_at(record.start);
    let offset = before.chars().count() + rest.len() - rest.trim_start_matches([' ', '"']).len();
    let fields =
        Fields::of(table.names.iter().zip(&cells).map(|(name, cell)| (&**name, cell.value())));
    plain::read_one(&passage, &text, offset, context.size, &fields)
        .inspect(|_| table.records = column)
}

impl Table {
    fn new(header: &str) -> Table {
        let count = |&delimiter: &char| header.matches(delimiter).count();
        let delimiter = ['\t', ';', ','].into_iter().max_by_key(count).unwrap_or(',');
        let parser = Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build());
        let mut table = Table { delimiter, parser, names: Vec::new(), records: None };
        table.names = table.cells(header).iter().map(|cell| cell.value().into()).collect();
        table
    }

    /// The table of a header without any usual name, if the row below it fits.
    fn above(row: &str, header: &str) -> Option<Table> {
        let mut table = Table::new(header);
        let cells = table.cells(row);
        let fits = cells.len() >= table.names.len()
            && cells[table.names.len()..].iter().all(|cell| cell.value().is_empty());
        let is_row = fits && table.column_of_records(&cells).is_some() && table.has_row(row);
        (is_row && row.parse::<reversi_core::record::Record>().is_err()).then_some(table)
    }

    /// Neither a repeated header, a comment nor a line of empty cells is a row.
    fn has_row(&mut self, line: &str) -> bool {
        let is_first_cell =
            self.records.or(self.column(&MOVES)) == Some(0) && starts_with_move(line);
        if !line.contains(self.delimiter) && !line.starts_with('"') && !is_first_cell {
            return false;
        }
        let is_comment = prose::is_comment(line) && !self.looks_like_row(line);
        !is_comment && !self.cells(line).iter().map(Cell::value).eq(&self.names)
    }

    fn looks_like_row(&self, line: &str) -> bool {
        let mut cells = line.split(self.delimiter).map(|cell| cell.trim_matches([' ', '"']));
        let cell =
            cells.nth(self.records.or(self.column(&MOVES)).or(self.column(&BOARD)).unwrap_or(0));
        line.contains(self.delimiter)
            && cell.is_some_and(|cell| {
                is_board(cell) || cell.parse::<Game>().is_ok_and(|game| !game.history().is_empty())
            })
    }

    fn column(&self, usual: &[&str]) -> Option<usize> {
        self.names.iter().position(|name| is_named(name, usual))
    }

    /// A column named "moves" may only count them, and a position may have its best move beside it.
    fn column_of_records(&self, cells: &[Cell]) -> Option<usize> {
        let squares = |column: usize| {
            let moves = cells.get(column).map(Cell::value).filter(|cell| starts_with_move(cell));
            moves.map_or(0, |cell| Transcript::scan(cell).squares())
        };
        let is_count = |&column: &usize| {
            cells.get(column).is_some_and(|cell| cell.value().parse::<u32>().is_ok())
        };
        let longest = || {
            let most = (0..cells.len()).map(squares).max().filter(|&most| most > 0)?;
            let mut longest = (0..cells.len()).filter(|&column| squares(column) == most);
            longest.next().filter(|_| longest.next().is_none())
        };
        let moves = self.column(&MOVES).filter(|column| !is_count(column)).or_else(longest);
        let board = cells.iter().position(|cell| is_board(cell.value()));
        moves
            .filter(|&column| board.is_none() || squares(column) > 1)
            .or(board)
            .or(self.column(&BOARD))
    }

    /// The cells that begin on one line.
    fn cells(&mut self, line: &str) -> Vec<Cell> {
        let mut cells = vec![Cell::default()];
        self.parser.reset();
        self.feed(line, 0, &mut cells);
        cells
    }

    /// Adds a line, which begins so many bytes into its row, and says whether the row ends with it.
    fn feed(&mut self, line: &str, start: usize, cells: &mut Vec<Cell>) -> bool {
        let input = [line.as_bytes(), b"\n"].concat();
        let (mut output, mut taken) = (vec![0; input.len()], 0);
        while taken < input.len() {
            let (result, read, written) = self.parser.read_field(&input[taken..], &mut output);
            taken += read;
            cells.last_mut().expect("a row has a cell").text +=
                &String::from_utf8_lossy(&output[..written]);
            match result {
                ReadFieldResult::Field { record_end: true } => return true,
                ReadFieldResult::Field { .. } => {
                    cells.push(Cell { text: String::new(), start: start + taken })
                }
                _ => {}
            }
        }
        false
    }
}

impl Cell {
    /// A space before a quote keeps the parser from taking it off.
    fn value(&self) -> &str {
        self.text
            .strip_prefix(" \"")
            .and_then(|rest| rest.strip_suffix('"'))
            .unwrap_or(&self.text)
            .trim()
    }
}

fn is_board(cell: &str) -> bool {
    cell.len() >= 16
        && starts_with_position(&Scanner::new(cell))
        && cell.contains(|symbol| Color::from_symbol(symbol).is_some())
}

fn lacks_turn(cell: &str) -> bool {
    is_board(cell) && cell.len().isqrt().pow(2) == cell.len()
}
