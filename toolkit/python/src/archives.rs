//! Files of games and positions.

use std::{io, path::PathBuf};

use pyo3::prelude::*;
use reversi_core::{Color, Move, Position, record::Record, sized::Size};
use reversi_formats::{Entry, Input, ReadError, ReadErrorKind};

use crate::{
    arrays::{Table, bitboards, table, value_error},
    background::{Job, Manner},
    games::{MOVES, write_row},
};

/// Each record's number, players, event and date, and Black's margin and reward.
type GameInfo = (u64, [Option<String>; 4], Option<f64>, Option<f32>);
/// Each record's number and turn, and the score that it gives.
type BoardInfo = (u64, u8, Option<i32>);
/// The rows of numbers, the other facts on each, and the warnings.
type Archive<'py, T, Info> = (Table<'py, T>, Vec<Info>, Vec<String>);

#[pyfunction]
pub(crate) fn read_games(
    py: Python<'_>,
    path: PathBuf,
    skip_bad: bool,
    manner: Manner,
) -> PyResult<Archive<'_, i8, GameInfo>> {
    read(py, path, skip_bad, manner, |Entry { record, tags, place, .. }| {
        let game = record.into_game();
        if game.start() != Position::START {
            let why = "this is no game from the standard start; read_boards reads positions";
            return Err(ReadError::refusal(place, why));
        }
        let (mut row, result) = ([0; MOVES], tags.result_of(&game));
        write_row(game.moves().filter_map(Move::square), &mut row);
        let margin = result.and_then(|result| result.margin());
        let reward = result.map(|result| result.outcome().reward(Color::Black));
        Ok((row, (place.record(), [tags.black, tags.white, tags.event, tags.date], margin, reward)))
    })
}

#[pyfunction]
pub(crate) fn read_boards(
    py: Python<'_>,
    path: PathBuf,
    skip_bad: bool,
    manner: Manner,
) -> PyResult<Archive<'_, u64, BoardInfo>> {
    read(py, path, skip_bad, manner, |Entry { record, place, .. }| {
        let score = match &record {
            Record::Problem(problem) => problem.score().map(|score| score.get()),
            _ => None,
        };
        let position = record.position();
        Ok((bitboards(position.board()), (place.record(), position.turn() as u8, score)))
    })
}

fn read<T: numpy::Element, const N: usize, Info: Send>(
    py: Python<'_>,
    path: PathBuf,
    skip_bad: bool,
    manner: Manner,
    convert: impl Fn(Entry) -> Result<([T; N], Info), ReadError> + Sync,
) -> PyResult<Archive<'_, T, Info>> {
    let (job, input) = (Job::new(manner), Input::File(path));
    let (mut rows, mut infos, mut doubts, mut skipped) = (vec![], vec![], vec![], vec![]);
    job.run(py, || {
        let warn = |place: &_, doubt: &_| doubts.push(format!("{place}: {doubt}"));
        let entries = input.records(Size::STANDARD, warn).map_err(raise)?;
        for entry in entries.take_while(|_| !job.cancel.is_cancelled()) {
            match entry.and_then(Entry::into_standard).and_then(&convert) {
                Ok((row, info)) => {
                    rows.push(row);
                    infos.push(info);
                }
                Err(error) if skip_bad && !matches!(error.kind(), ReadErrorKind::Io(_)) => {
                    skipped.push(format!("skipped {error}"));
                }
                Err(error) => return Err(raise(error)),
            }
            job.count(1);
        }
        Ok(())
    })?;
    Ok((table(py, rows)?, infos, [skipped, doubts].concat()))
}

fn raise(error: ReadError) -> PyErr {
    match error.kind() {
        ReadErrorKind::Io(cause) => io::Error::new(cause.kind(), error.to_string()).into(),
        _ => value_error(error),
    }
}
