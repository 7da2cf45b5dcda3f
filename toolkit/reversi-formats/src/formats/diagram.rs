//! A board drawn in eight rows, as programs print it and people paste it.

use reversi_core::{
    Color, Position,
    notation::{Scanner, read_square},
    record::Record,
};

use super::Syntax;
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

/// Where the diagrams of a text have the line that says whose turn it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Captions {
    Above,
    Below,
}

/// `above` is what the lines above have said. The first diagram that needs a caption decides where they stand.
pub(crate) fn read(
    first: Line,
    lines: &mut AnyLines<'_>,
    above: Option<Color>,
    captions: &mut Option<Captions>,
) -> Found {
    let passage = Passage::at(&first);
    let expected =
        captions.unwrap_or(if above.is_some() { Captions::Above } else { Captions::Below });
    let drawing = Drawing::collect(first, lines, expected)?;
    passage
        .conclude_standard(drawing.record(above, captions).map(|record| (record, Tags::default())))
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
        '●' | '⚫' => Some('B'),
        '○' | '⚪' => Some('W'),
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

/// The side in words such as "Black to move", "O's turn" or "Turn: White", or on its own.
pub(crate) fn stated_turn(line: &str) -> Option<Color> {
    let line = Vec::from_iter(line.split_whitespace()).join(" ").to_lowercase();
    let phrases = [" to move", " to play", "'s turn", "’s turn", "'s move", " must pass"];
    let before = phrases.iter().find_map(|phrase| Some(line.split_once(phrase)?.0));
    let word = before.and_then(|before| {
        before.rsplit(|symbol: char| symbol.is_whitespace() || "|:".contains(symbol)).next()
    });
    let keys = ["turn:", "to move:", "to play:", "side to move:"];
    let value = keys.iter().find_map(|key| line.strip_prefix(key));
    let japanese = ["黒番", "白番"]
        .iter()
        .position(|word| line.ends_with(word))
        .map(|side| ["black", "white"][side]);
    let side = value.or(word).or(japanese).unwrap_or(&line).trim_matches(['(', ')', '"', ' ']);
    side.parse().ok().filter(|_| side != "*" || word.is_some())
}

/// What the lines of a diagram say.
#[derive(Default)]
struct Drawing {
    rows: [String; 8],
    /// The side to move in the margin.
    beside: Option<Color>,
    /// The side to move in a caption below.
    below: Option<Color>,
    /// The side to move and any moves or scores, as they would follow a board on one line.
    tail: Option<String>,
}

impl Drawing {
    fn collect(
        first: Line,
        lines: &mut AnyLines<'_>,
        captions: Captions,
    ) -> Result<Drawing, ReadError> {
        let (mut drawing, mut count, mut touches) = (Drawing::default(), 0, true);
        lines.put_back(first);
        for _ in 0..MOST_LINES {
            let Some(line) = lines.next()? else { break };
            let text = &Vec::from_iter(line.trimmed().split_whitespace()).join(" ");
            if let Some(row) = Row::parse(text).filter(|_| count < 8) {
                (count, touches) = (count + 1, true);
                drawing.add(row, count);
            } else if let Some(turn) = stated_turn(text).filter(|_| count == 8) {
                // A caption goes with the only diagram that it touches, or else as the text has them.
                let is_own = match touches_next_diagram(lines)? {
                    Some(touches_next) if touches == touches_next => captions == Captions::Below,
                    Some(_) => touches,
                    None => true,
                };
                if !is_own || drawing.below.is_some_and(|below| below != turn) {
                    lines.put_back(line);
                    break;
                }
                drawing.below = Some(turn);
            } else if count == 8 && is_tail(text) {
                drawing.tail = Some(text.clone());
                break;
            } else if let Some(turn) = repeats(text, &drawing.rows.concat()) {
                drawing.beside = Some(turn);
                break;
            } else if is_frame(text) || is_final_count(text) {
                touches &= !text.is_empty();
            } else {
                lines.put_back(line);
                break;
            }
        }
        Ok(drawing)
    }

    fn add(&mut self, row: Row<'_>, count: usize) {
        let mut margin = Scanner::new(row.margin);
        let has_ninth_square =
            scan_square(&mut margin).is_some() && margin.peek().is_none_or(char::is_whitespace);
        let is_bare = row.margin.trim().chars().count() == 1;
        let side = if is_bare {
            row.margin.parse().ok().filter(|_| count == 8)
        } else {
            stated_turn(row.margin)
        };
        if side.is_some() || !has_ninth_square {
            self.rows[row.index.unwrap_or(count - 1)] = row.squares;
        }
        self.beside = side.or(self.beside);
    }

    fn record(
        self,
        above: Option<Color>,
        captions: &mut Option<Captions>,
    ) -> Result<Record, RecordError> {
        let squares = self.rows.concat();
        let with = |tail: &str| format!("{squares} {tail}").parse::<Record>();
        let cannot_move = |turn: &Color| {
            with(&turn.to_string())
                .is_ok_and(|record| record.position().board().legal_squares().is_empty())
        };
        let forced = [Color::White, Color::Black].into_iter().find(cannot_move).map(|turn| !turn);
        let own = self.beside.or_else(|| Color::scan(&mut Scanner::new(self.tail.as_ref()?)).ok());
        if above.is_some() || self.below.is_some() || own.or(forced).is_none() {
            captions.get_or_insert(if above.is_some() { Captions::Above } else { Captions::Below });
        }

        if self.rows.iter().any(String::is_empty) {
            return Err(ReadErrorKind::ShortDiagram.into());
        }
        with("X")?;
        let caption = if *captions == Some(Captions::Above) { above } else { self.below };
        let mut said = [own, above, self.below].into_iter().flatten();
        let turn = match (said.next(), own.or(caption)) {
            (Some(turn), _) if said.any(|other| other != turn) => Err(ReadErrorKind::Misfit(
                "the lines around the diagram give the turn to both sides",
            )),
            (Some(_), None) => Err(ReadErrorKind::Misfit(
                "the side to move stands above some diagrams of this text, and below others",
            )),
            (turn, _) => turn.or(forced).ok_or(ReadErrorKind::NoSideToMove),
        }?;
        Ok(with(&self.tail.unwrap_or(turn.to_string()))?)
    }
}

/// Whether no blank line stands before the next diagram, if only words and rules do.
fn touches_next_diagram(lines: &mut AnyLines<'_>) -> Result<Option<bool>, ReadError> {
    let mut seen = Vec::new();
    while seen.len() < MOST_LINES
        && let Some(line) = lines.next()?
    {
        let is_record = Syntax::opened_by(line.trimmed()).is_some()
            || line.trimmed().parse::<Position>().is_ok();
        seen.push(line);
        if is_record {
            break;
        }
    }
    let follows = seen.last().is_some_and(|line| opens(line.trimmed()));
    let touches = follows.then(|| seen.iter().all(|line| !line.trimmed().is_empty()));
    lines.put_all_back(seen);
    Ok(touches)
}

fn is_tail(line: &str) -> bool {
    let first_word =
        line.split(|symbol: char| symbol.is_whitespace() || symbol == ';').next().unwrap_or("");
    first_word.parse::<Color>().is_ok() && !is_final_count(line) && Row::parse(line).is_none()
}

/// `reversi show` counts the discs below a board, and then gives it again as a line.
fn is_final_count(line: &str) -> bool {
    line.starts_with("black (X)")
}

/// The side to move, if a line has the same board again.
fn repeats(line: &str, squares: &str) -> Option<Color> {
    let discs =
        |position: Position| [Color::Black, Color::White].map(|color| position.discs(color));
    let again = line.parse().ok()?;
    (format!("{squares} X").parse().map(discs) == Ok(discs(again))).then(|| again.turn())
}
