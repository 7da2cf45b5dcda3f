//! Positions and transcripts as plain lines. A transcript may run over several, and have fields below it.

use reversi_core::{
    Game, Position,
    notation::{Scanner, starts_with_position},
    record::AnyRecord,
    sized::Size,
};

use super::{
    context::Context,
    layout::{self, Row},
    trailer::read_fields_below,
    transcript::Transcript,
};
use crate::{
    InputFormat, ReadError,
    error::RecordError,
    parts::{
        fields::Fields,
        lines::{AnyLines, Line},
        moves::starts_with_move,
        passage::{Found, Passage},
        replay::Replay,
        result::WrittenResult,
    },
};

pub(crate) fn read(first: Line, lines: &mut AnyLines<'_>, context: &mut Context) -> Found {
    let passage = Passage::of(&first);
    if !is_typed(first.rest(), context.size) {
        return read_one(&passage, first.rest(), 0, context.size, &context.preamble.fields);
    }

    let (number, first) = (first.number, Row::new(first, context.preamble.has_label));
    let whole = first.transcript.game().ok().filter(|game| game.board().is_over());
    let rows = if whole.is_some() || context.format == Some(InputFormat::Transcript) {
        Ok(vec![first])
    } else {
        let is_listed = context.last_listed == Some(number - 1);
        layout::rows_of_game(first, lines, &mut context.layout, is_listed)
    };
    context.last_listed = rows.as_ref().is_ok_and(|rows| rows.len() == 1).then_some(number);
    if !rows.as_ref().is_err_and(|error| error.kind.ends_reading()) {
        read_fields_below(lines, context)?;
    }

    let rows = rows?;
    let game = whole.map_or_else(|| replay(&rows), Ok)?;
    conclude(&passage, game, rows[rows.len() - 1].transcript.score, &context.preamble.fields)
}

/// Reads a record that is all in one piece of a passage, such as a cell, which begins at `offset`.
pub(crate) fn read_one(
    passage: &Passage,
    text: &str,
    offset: usize,
    size: Size,
    fields: &Fields,
) -> Found {
    let place =
        |error: RecordError| passage.locate(RecordError { offset: offset + error.offset, ..error });
    if is_typed(text, size) {
        let transcript = Transcript::scan(text);
        conclude(passage, transcript.game().map_err(place)?, transcript.score, fields)
    } else {
        let record = AnyRecord::parse(text, size).map_err(|error| place(error.into()))?;
        passage.conclude(Ok((record, fields.names())))
    }
}

/// Whether a text is meant as moves from the standard start.
fn is_typed(text: &str, size: Size) -> bool {
    size == Size::STANDARD && (starts_with_move(text) || !starts_with_position(&Scanner::new(text)))
}

fn replay(rows: &[Row]) -> Result<Game, ReadError> {
    let mut replay = Replay::new(Position::START);
    for row in rows {
        row.transcript.play(&mut replay).map_err(|error| ReadError {
            hint: hint(rows).map(Box::from),
            ..Passage::of(&row.line).locate(error)
        })?;
    }
    Ok(replay.game)
}

fn hint(rows: &[Row]) -> Option<String> {
    match rows {
        _ if layout::is_mirrored(rows) => Some(
            "the game is legal from the mirrored start, with Black on d4 and e5; write that position before it".into(),
        ),
        [first, .., last] => Some(format!(
            "lines {} to {} are read as one game",
            first.line.number, last.line.number
        )),
        _ => None,
    }
}

fn conclude(passage: &Passage, game: Game, score: Option<WrittenResult>, fields: &Fields) -> Found {
    let mut warnings = Vec::new();
    let tags = fields.tags(game.position(), score, &mut warnings);
    Ok(passage
        .conclude_standard(tags.map(|tags| (game, tags)).map_err(RecordError::from))?
        .with_warnings(warnings))
}
