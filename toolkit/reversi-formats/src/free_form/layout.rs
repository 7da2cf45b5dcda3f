//! Which lines of moves make one game.
//!
//! A text either lists a game on each line, or wraps its games over several. The first lines that
//! are legal in only one of these ways decide it for the whole text.

use reversi_core::{Color, Move, Position};

use super::{
    prose,
    transcript::{MOST_MOVES, Transcript},
};
use crate::{
    ReadError, ReadErrorKind,
    parts::{
        lines::{AnyLines, Line, is_blank},
        moves::starts_with_move,
    },
};

/// The middle of a game is hardly ever legal from the start position for this many moves.
const SURE_MOVES: usize = 8;

/// A game has at most 60 squares, and a faulty one may have a few too many.
const MOST_SQUARES: usize = 62;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    List,
    Wrapped,
}

/// A line of moves.
pub(crate) struct Row {
    /// The line after any label.
    pub(crate) line: Line,
    pub(crate) transcript: Transcript,
    has_label: bool,
}

impl Row {
    pub(crate) fn new(line: Line, has_label: bool) -> Row {
        Row { transcript: Transcript::scan(line.rest()), line, has_label }
    }

    /// The row of a line, if that could go on with the rows above it.
    fn below(rows: &[Row], mut line: Line) -> Option<Row> {
        line.skip_while(is_blank);
        let (first, last, text) = (&rows[0], &rows[rows.len() - 1], line.trimmed());
        // A lone `--` is a rule, except among single moves.
        let is_pass = text.starts_with("-- ") || (text == "--" && last.transcript.moves.len() == 1);
        let row = if is_pass || prose::is_line_of_moves(text) {
            Row::new(line, false)
        } else {
            // A label begins a game, unless every line has one and it does not name a game.
            let length = prose::label_length(text).filter(|_| last.has_label)?;
            let is_name = text[..length].contains(char::is_alphabetic);
            line.skip(length);
            let row = starts_with_move(line.rest()).then(|| Row::new(line, true))?;
            Some(row).filter(|row| {
                !is_name || row.transcript.moves.len().max(last.transcript.moves.len()) == 1
            })?
        };
        let restarts = row
            .transcript
            .number
            .is_some_and(|number| number <= first.transcript.number.unwrap_or(1));
        (!restarts).then_some(row)
    }

    fn counts_moves(&self) -> bool {
        let Transcript { number, counts_moves, .. } = self.transcript;
        counts_moves || (number.is_some() && self.transcript.squares() <= 2)
    }

    fn is_compact(&self) -> bool {
        !self.transcript.has_gaps
    }

    fn is_game(&self) -> bool {
        slips(&moves_of([self])) == 0
    }
}

/// Takes the rows of the game that begins with this one, and decides the text's layout if they tell it.
///
/// `is_listed` says that a game of one line stands directly above.
pub(crate) fn rows_of_game(
    first: Row,
    lines: &mut AnyLines<'_>,
    layout: &mut Option<Layout>,
    is_listed: bool,
) -> Result<Vec<Row>, ReadError> {
    let Run { mut rows, mut seen, game_follows } = Run::gather(first, lines, *layout)?;
    let (as_one, apart) =
        (slips(&moves_of(&rows)), rows.iter().map(|row| slips(&moves_of([row]))).sum::<usize>());
    let is_listed = is_listed || game_follows || *layout == Some(Layout::List);
    let reading = match (as_one, apart) {
        _ if rows.len() == 1 => Some(Layout::List),
        _ if *layout == Some(Layout::Wrapped) || is_numbered(&rows) => Some(Layout::Wrapped),
        (0, 0) => by_looks(&rows, is_listed),
        (_, 0) => Some(*layout.get_or_insert(Layout::List)),
        (0, _) if *layout.get_or_insert(Layout::Wrapped) == Layout::List => None,
        (1, 1)
            if is_listed || (squares(&rows) < SURE_MOVES && rows.iter().all(Row::is_compact)) =>
        {
            Some(by_vote(&rows[1..]))
        }
        (0 | 1, _) => Some(Layout::Wrapped),
        _ => Some(by_vote(&rows[1..])),
    };
    if reading == Some(Layout::List) {
        rows.truncate(1);
    }
    let last = rows[rows.len() - 1].line.number;
    seen.retain(|line| line.number > last);
    lines.put_all_back(seen);

    let kind = match reading {
        Some(_) => return Ok(rows),
        None if apart > 0 => ReadErrorKind::Misfit(
            "this game seems to go on in the next line, but the text has a game on each; join its lines",
        ),
        None => {
            let games = rows.iter().filter_map(|row| row.transcript.game().ok());
            ReadErrorKind::Ambiguous { games: games.map(|game| game.to_string()).collect() }
        }
    };
    Err(ReadError::in_line(rows[0].line.number, kind))
}

/// The rows that could be one game.
struct Run {
    rows: Vec<Row>,
    /// Every line that was taken after the first.
    seen: Vec<Line>,
    /// Whether another game begins directly below.
    game_follows: bool,
}

impl Run {
    fn gather(
        first: Row,
        lines: &mut AnyLines<'_>,
        layout: Option<Layout>,
    ) -> Result<Run, ReadError> {
        let (mut rows, mut seen) = (vec![first], Vec::new());
        let (mut next_game, mut gap) = (None, None);
        while next_game.is_none() && is_open(&rows) && seen.len() < 2 * MOST_MOVES {
            // After a blank line, a pipe is not kept waiting.
            let is_apart = seen.last().is_some_and(is_gap);
            let Some(line) = (if is_apart { lines.next_if_sent() } else { lines.next() })? else {
                break;
            };
            seen.push(line.clone());
            if is_gap(&line) {
                continue;
            }
            let Some(row) = Row::below(&rows, line) else { break };
            if is_apart && gap.is_none() {
                if opens(&moves_of([&row])) && !row.counts_moves() {
                    break;
                }
                gap = Some(rows.len());
            }
            let is_listed = layout == Some(Layout::List) && rows.len() == 1 && row.is_game();
            rows.push(row);
            next_game = if is_listed { Some(1) } else { start_of_next_game(&rows) };
        }
        rows.truncate(next_game.unwrap_or(rows.len()));
        while rows.len() > 1 && squares(&rows) > MOST_SQUARES {
            rows.pop();
        }
        let gap = gap.filter(|&gap| gap >= rows.len() || !goes_on_at(&rows, gap));
        rows.truncate(gap.unwrap_or(rows.len()));
        Ok(Run { rows, seen, game_follows: next_game.is_some() && gap.is_none() })
    }
}

fn is_gap(line: &Line) -> bool {
    prose::is_comment(line.trimmed())
}

/// A blank line or a comment ends a game, unless the rows from there on are plainly more of it.
fn goes_on_at(rows: &[Row], gap: usize) -> bool {
    let moves = squares(&rows[gap..]);
    is_numbered(rows) || matches!((slips(&moves_of(rows)), moves), (0, 4..) | (1, SURE_MOVES..))
}

/// Whether the rows have neither a score, nor the end of a game, nor more moves than one can have.
fn is_open(rows: &[Row]) -> bool {
    let moves = moves_of(rows);
    let (legal, end) = play(Position::START, &moves);
    rows.iter().all(|row| row.transcript.score.is_none())
        && !(legal == moves.len() && end.board().is_over())
        && squares(rows) < MOST_SQUARES + SURE_MOVES
}

/// The row from which the moves are surely another game, since they are legal for longer that way,
/// and no single slip explains them.
fn start_of_next_game(rows: &[Row]) -> Option<usize> {
    let moves = moves_of(rows);
    let (as_one, mut before) = (play(Position::START, &moves).0, 0);
    let start = (1..rows.len()).find(|&index| {
        before += rows[index - 1].transcript.moves.len();
        let legal = play(Position::START, &moves[before..]).0;
        before + legal > as_one
            && (legal >= SURE_MOVES || (legal > 0 && squares(&rows[..index]) == 60))
    });
    start.filter(|_| slips(&moves) > 1)
}

fn is_numbered(rows: &[Row]) -> bool {
    rows[0].counts_moves() && rows[1..].iter().any(Row::counts_moves)
}

/// For rows that are legal both ways. Moves without spaces are how programs list games, and so do we.
fn by_looks(rows: &[Row], is_listed: bool) -> Option<Layout> {
    if rows[0].has_label && !rows[1].has_label {
        Some(Layout::Wrapped)
    } else {
        (is_listed || rows.iter().all(Row::is_compact)).then_some(Layout::List)
    }
}

/// For rows that are faulty both ways: a list has rows that are games, or nearly so.
fn by_vote(rows: &[Row]) -> Layout {
    let is_nearly_game = |row: &&Row| {
        let moves = moves_of([*row]);
        slips(&moves) <= 1 && (moves.len() > 3 || opens(&moves))
    };
    if 2 * rows.iter().filter(is_nearly_game).count() >= rows.len() {
        Layout::List
    } else {
        Layout::Wrapped
    }
}

/// Whether the rows are a game from the start position with the colours exchanged.
pub(crate) fn is_mirrored(rows: &[Row]) -> bool {
    let [black, white] = [Color::White, Color::Black].map(|color| Position::START.discs(color));
    let start = Position::from_discs(black, white, Color::Black).expect("the discs are apart");
    let moves = moves_of(rows);
    moves.len() > 1 && play(start, &moves).0 == moves.len()
}

fn opens(moves: &[Option<Move>]) -> bool {
    play(Position::START, moves).0 > 0
}

fn squares(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.transcript.squares()).sum()
}

fn moves_of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<Option<Move>> {
    rows.into_iter().flat_map(|row| &row.transcript.moves).map(|written| written.attempt).collect()
}

/// The number of moves that are legal, and the position after them.
fn play(mut position: Position, moves: &[Option<Move>]) -> (usize, Position) {
    for (index, &attempt) in moves.iter().enumerate() {
        let after =
            |attempt| position.play(attempt).or_else(|_| position.play(Move::Pass)?.play(attempt));
        match attempt.map(after) {
            Some(Ok(next)) => position = next,
            _ => return (index, position),
        }
    }
    (moves.len(), position)
}

/// 0 for a game, 1 if another move in the place of one would make it a game, and otherwise 2.
fn slips(moves: &[Option<Move>]) -> usize {
    let (legal, position) = play(Position::START, moves);
    let Some(rest) = moves.get(legal + 1..) else { return 0 };
    let mends = |from: Position| {
        let mut next = from.board().legal_moves().filter_map(|played| from.play(played).ok());
        next.any(|next| play(next, rest).0 == rest.len())
    };
    if mends(position) || position.play(Move::Pass).is_ok_and(mends) { 1 } else { 2 }
}
