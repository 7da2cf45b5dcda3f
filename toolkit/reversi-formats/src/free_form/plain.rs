//! Positions and transcripts as plain lines. A transcript may run over several, and have fields below it.

use reversi_core::{
    Board, Game, Position,
    notation::{Notation, Scanner},
    record::AnyRecord,
    sized::Size,
};

use super::{context::Context, prose, trailer::read_fields_below};
use crate::{
    Entry, GameResult, ReadError, ReadErrorKind, Warning,
    error::RecordError,
    parts::{
        fields::Fields,
        lines::{AnyLines, Line, is_blank},
        moves::starts_with_move,
        passage::{Found, Passage},
        result::WrittenResult,
    },
};

pub(crate) fn read(first: Line, lines: &mut AnyLines<'_>, context: &mut Context) -> Found {
    let mut passage = Passage::of(&first);
    if context.size != Size::STANDARD || !starts_with_move(first.rest()) {
        let record = AnyRecord::parse(&passage.text, context.size).map_err(RecordError::from);
        return passage.conclude(record.map(|record| (record, context.preamble.fields.names())));
    }

    let mut parsed = parse(&passage.text);
    let mut open_game = OpenGame {
        position: open_end(&parsed),
        is_wrapped: false,
        has_labels: context.preamble.has_label,
    };
    while parsed.is_err() || open_game.position.is_some() {
        let Some(line) = lines.next()? else { break };
        let moves = open_game.without_label(&line);
        let is_next = match open_game.link(moves.rest()) {
            Link::Continues => true,
            Link::Separate => false,
            Link::Either => {
                // A bare number may count moves as well as games.
                let label = line.rest()[..line.rest().len() - moves.rest().len()].to_lowercase();
                let names_game = label.contains(char::is_alphabetic) && !label.contains("move");
                let is_listed = context.last_listed == Some(first.number - 1);
                look_ahead(&first, &moves, open_game, is_listed || names_game, lines)?
            }
        };
        if !is_next {
            lines.put_back(line);
            break;
        }
        passage.push(&moves)?;
        if parsed.is_ok() {
            parsed = parse(&passage.text);
        }
        let has_labels = open_game.has_labels && moves.column > 0;
        open_game = OpenGame { position: open_end(&parsed), is_wrapped: true, has_labels };
    }
    context.last_listed = (!open_game.is_wrapped).then_some(first.number);

    let fields = &mut context.preamble.fields;
    context.is_prose |= read_fields_below(lines, fields)?;
    conclude(&passage, parsed, fields)
}

/// The entry of a transcript with its score and its fields, which people mistype more often than programs do.
pub(crate) fn conclude(
    passage: &Passage,
    parsed: Result<Scored, RecordError>,
    fields: &Fields,
) -> Found {
    let mut warning = None;
    let entry = passage.conclude_standard(parsed.map(|(game, score)| {
        let tags = fields.tags(game.position(), score);
        let outcomes = tags.result.map(GameResult::outcome).zip(game.position().outcome());
        warning = outcomes.filter(|(given, played)| given != played).map(|_| Warning::OtherWinner);
        (game, tags)
    }))?;
    Ok(Entry { warning, ..entry })
}

pub(crate) type Scored = (Game, Option<WrittenResult>);

/// Reads a transcript, and the score that may follow it.
pub(crate) fn parse(text: &str) -> Result<Scored, RecordError> {
    let (moves, score) = split_score(text);
    Ok((Game::scan_moves(&mut Scanner::new(moves), Position::START)?, score))
}

/// The moves, without a closing quote, and the score. That may have spaces of its own, as in `26 - 38`.
fn split_score(text: &str) -> (&str, Option<WrittenResult>) {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ',';
    let text = text.trim_end_matches(|symbol| is_gap(symbol) || prose::QUOTES.contains(&symbol));
    let mut gaps = text.rmatch_indices(is_gap).take(3);
    let scored = gaps.find_map(|(gap, _)| {
        Some((&text[..gap], Some(WrittenResult::parse(text[gap..].trim_start_matches(is_gap))?)))
    });
    scored.unwrap_or((text, None))
}

/// The last position of a game that more lines could add to.
fn open_end(parsed: &Result<Scored, RecordError>) -> Option<Position> {
    let (game, score) = parsed.as_ref().ok()?;
    (score.is_none() && !game.board().is_over()).then(|| game.position())
}

/// The position after the moves of a line, if it has some and they are legal.
fn play(line: &str, position: Position) -> Option<Position> {
    let game = Game::scan_moves(&mut Scanner::new(split_score(line).0), position).ok()?;
    (!game.history().is_empty()).then(|| game.position())
}

fn opens(line: &str) -> bool {
    play(line, Position::START).is_some()
}

/// A game whose lines are being gathered.
#[derive(Clone, Copy)]
struct OpenGame {
    /// A faulty game has none.
    position: Option<Position>,
    /// Whether it has already run over a line.
    is_wrapped: bool,
    /// Whether each of its lines has a label, as in `Move 1: f5`. Otherwise a label starts another game.
    has_labels: bool,
}

/// What a line is to the game above it.
enum Link {
    Continues,
    Separate,
    /// It is legal both as more moves and as a game of its own.
    Either,
}

impl OpenGame {
    fn without_label(self, line: &Line) -> Line {
        let mut moves = line.clone();
        if self.has_labels && !starts_with_move(line.rest()) {
            // A line that has only a pass has no label in its own right.
            let after_colon = || line.rest().find(':').map(|colon| colon + 1);
            moves.skip(prose::label_length(line.rest()).or_else(after_colon).unwrap_or(0));
        }
        moves
    }

    fn link(self, line: &str) -> Link {
        let mut scanner = Scanner::new(line.trim_start_matches(is_blank));
        let number = scanner.clone().eat_number().filter(|_| scanner.eat_move_number());
        let follows = || self.position.is_some_and(|position| play(line, position).is_some());
        let continues = match number {
            Some(0 | 1) => false,
            // A number counts games if a whole opening follows it, and otherwise pairs of moves.
            Some(_) => {
                let rest = scanner.rest().trim();
                let is_game = rest.parse::<Game>().is_ok_and(|game| game.history().len() > 2);
                let has_moves = rest.is_empty() || starts_with_move(line) || follows();
                has_moves && (!is_game || rest.contains('.'))
            }
            None if follows() && !self.is_wrapped && opens(line) => return Link::Either,
            None if follows() => true,
            // The rest of a faulty game is not reported line by line.
            None => {
                let first = Board::scan_move(&mut scanner);
                self.is_wrapped
                    && starts_with_move(line)
                    && first.is_ok_and(|first| Position::START.play(first).is_err())
            }
        };
        if continues { Link::Continues } else { Link::Separate }
    }
}

/// Lets the lines further down decide whether `second` continues `first`, when it could also be a game.
///
/// # Errors
///
/// If both readings hold to the end and nothing says that this is a list. The lines are then used up.
fn look_ahead(
    first: &Line,
    second: &Line,
    open_game: OpenGame,
    is_list: bool,
    lines: &mut AnyLines<'_>,
) -> Result<bool, ReadError> {
    // The lines that are legal as one game, and where the game would stand that began with the second.
    let (mut run, mut seen) = (vec![first.clone(), second.clone()], Vec::new());
    let mut joined = open_game.position.and_then(|position| play(second.rest(), position));
    let mut apart = play(second.rest(), Position::START);
    let (mut beyond, is_only_first_labelled) = (None, open_game.has_labels && second.column == 0);
    let open_game = OpenGame { has_labels: second.column > 0, ..open_game };
    while let Some(position) = joined.filter(|position| !position.board().is_over())
        && let Some(line) = lines.next()?
    {
        let moves = open_game.without_label(&line);
        seen.push(line);
        joined = play(moves.rest(), position);
        apart = apart.and_then(|position| play(moves.rest(), position));
        if joined.is_some() { run.push(moves) } else { beyond = Some(moves) }
    }

    let game_follows = beyond.as_ref().is_some_and(|line| opens(line.rest()));
    let apart_lasts_longer = beyond.is_some() && apart.is_some() && !game_follows;
    // Where labels mark the games, a line without one is no game.
    let label_follows = beyond.is_some_and(|line| prose::label_length(line.rest()).is_some());
    let is_one_game =
        run.iter().any(|line| !opens(line.rest())) || (is_only_first_labelled && label_follows);
    if apart_lasts_longer || is_one_game || (!is_only_first_labelled && (is_list || game_follows)) {
        lines.put_all_back(seen);
        return Ok(!apart_lasts_longer && is_one_game);
    }
    lines.put_all_back(seen.split_off(run.len() - 2));
    let games = run.iter().filter_map(|line| Some(parse(line.rest()).ok()?.0.to_string()));
    Err(ReadError::in_line(first.number, ReadErrorKind::Ambiguous { games: games.collect() }))
}
