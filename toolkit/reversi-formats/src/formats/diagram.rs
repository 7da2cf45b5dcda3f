//! A board drawn in eight rows, as programs print it and people paste it.

use reversi_core::{
    Color, ParseErrorKind, Position,
    notation::{Scanner, read_square},
    record::Record,
};

use crate::{
    ReadError, ReadErrorKind, Tags,
    error::RecordError,
    parts::{
        lines::{AnyLines, Line},
        passage::{Found, Passage},
    },
};

/// Rules, column letters and blank lines may stand between the rows, but not without end.
const MOST_LINES: usize = 40;

pub(crate) fn opens(line: &str) -> bool {
    Row::parse(line).is_some()
}

/// `turn` is what the lines above have said.
pub(crate) fn read(first: Line, lines: &mut AnyLines<'_>, turn: Option<Color>) -> Found {
    let passage = Passage::at(&first);
    let record = collect(first, lines, turn)?;
    passage.conclude_standard(record.map(|record| (record, Tags::default())))
}

struct Row<'a> {
    index: Option<usize>,
    squares: String,
    margin: &'a str,
}

impl Row<'_> {
    /// Eight squares after an optional row number, with anything but more squares in the margin.
    fn parse(line: &str) -> Option<Row<'_>> {
        let mut scanner = Scanner::new(line.trim_start());
        let index = scanner.eat_with(|next| "12345678".find(next));
        let squares = (0..8).map(|_| scan_square(&mut scanner)).collect::<Option<String>>()?;
        let margin = scanner.rest();
        let is_apart = scanner.peek().is_none_or(|next| is_gap(next) || next.is_ascii_digit());
        let goes_on = (0..4).all(|_| scan_square(&mut scanner).is_some());
        (is_apart && !goes_on).then_some(Row { index, squares, margin })
    }
}

fn scan_square(scanner: &mut Scanner<'_>) -> Option<char> {
    scanner.eat_while(is_gap);
    scanner.eat_with(|next| match next {
        '●' | '⚫' => Some('X'),
        '○' | '⚪' => Some('O'),
        '·' | '・' | '□' => Some('-'),
        // Let through, to be refused with its reason.
        '0' => Some('0'),
        _ => read_square(next).map(|_| next),
    })
}

/// Brackets mark a square, such as that of the last move.
fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || "|()[]".contains(symbol)
}

/// Column letters, a rule, or nothing.
pub(crate) fn is_frame(line: &str) -> bool {
    let marks = || Scanner::new(line).filter(|&next| !is_gap(next));
    marks().map(|next| next.to_ascii_lowercase()).take(8).eq("abcdefgh".chars())
        || (marks().all(|next| "+-=".contains(next)) && Row::parse(line).is_none())
}

/// The side in words such as "Black to move" or "O's turn".
pub(crate) fn stated_turn(line: &str) -> Option<Color> {
    let line = line.to_lowercase();
    let phrases = [" to move", " to play", "'s turn", " must pass"];
    let before = phrases.iter().find_map(|phrase| Some(line.split_once(phrase)?.0))?;
    before
        .rsplit(|symbol: char| symbol.is_whitespace() || "|:".contains(symbol))
        .next()?
        .trim_matches(['(', ')'])
        .parse()
        .ok()
}

fn collect(
    first: Line,
    lines: &mut AnyLines<'_>,
    mut turn: Option<Color>,
) -> Result<Result<Record, RecordError>, ReadError> {
    let fault = |kind: ReadErrorKind| Ok(Err(kind.into()));
    let parse = |line: &str| line.parse::<Record>().map_err(RecordError::from);
    let (mut rows, mut count) = ([const { String::new() }; 8], 0);
    // The side to move and any moves or scores, as they would follow a board on one line.
    let mut tail = None;
    lines.put_back(first);
    for _ in 0..MOST_LINES {
        let Some(line) = lines.next()? else { break };
        let text = &Vec::from_iter(line.rest().split_whitespace()).join(" ");
        if let Some(row) = Row::parse(text).filter(|_| count < 8) {
            count += 1;
            let side = stated_turn(row.margin).or(row.margin.parse().ok().filter(|_| count == 8));
            let mut margin = Scanner::new(row.margin);
            let has_ninth_square = scan_square(&mut margin).is_some()
                && margin.peek().is_none_or(|next| next.is_whitespace());
            if side.is_some() || !has_ninth_square {
                rows[row.index.unwrap_or(count - 1)] = row.squares;
            }
            turn = side.or(turn);
        } else if count == 8 && stated_turn(text).is_some() {
            turn = stated_turn(text);
        } else if count == 8 && is_tail(text) {
            tail = Some(text.clone());
            break;
        } else if count == 8 && repeats(text, &rows.concat()) {
            return Ok(parse(text));
        } else if !(is_frame(text) || is_final_count(text)) {
            lines.put_back(line);
            break;
        }
    }

    if count < 8 || rows.iter().any(String::is_empty) {
        return fault(ReadErrorKind::ShortDiagram);
    }
    let squares = rows.concat();
    if let Some(tail) = tail {
        return Ok(parse(&format!("{squares} {tail}")));
    }
    let with = |turn: Color| parse(&format!("{squares} {}", turn.symbol()));
    let stuck =
        |turn| with(turn).is_ok_and(|record| record.position().board().legal_squares().is_empty());
    let forced =
        [Color::White, Color::Black].into_iter().find(|&turn| stuck(turn)).map(|turn| !turn);
    match turn.or(forced) {
        Some(turn) => Ok(with(turn)),
        None if squares.contains('0') => {
            Ok(Err(Scanner::new("").error(ParseErrorKind::AmbiguousZero).into()))
        }
        None => fault(ReadErrorKind::NoSideToMove),
    }
}

fn is_tail(line: &str) -> bool {
    let first_word = line.split([' ', ';']).next().unwrap_or("");
    first_word.parse::<Color>().is_ok() && !is_final_count(line) && Row::parse(line).is_none()
}

/// `reversi show` counts the discs below a board, and then gives it again as a line.
fn is_final_count(line: &str) -> bool {
    line.starts_with("black (X)")
}

fn repeats(line: &str, squares: &str) -> bool {
    let discs =
        |position: Position| [Color::Black, Color::White].map(|color| position.discs(color));
    line.parse().is_ok_and(|again| format!("{squares} X").parse().map(discs) == Ok(discs(again)))
}
