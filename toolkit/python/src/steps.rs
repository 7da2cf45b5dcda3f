//! Batches of boards: their next moves, their observations and their symmetries.

use numpy::{PyArray1, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use reversi_core::{Color, Move, Position, Symmetry, batch};

use crate::{
    arrays::{
        Array, Table, bitboards, boards_of, color_of, convert_all, moves_of, table, value_error,
    },
    board::rewards,
};

#[derive(IntoPyObject)]
pub(crate) struct Stepped<'py> {
    boards: Table<'py, u64>,
    turns: Array<'py, i8>,
    rewards: Table<'py, f32>,
    done: Array<'py, bool>,
    margins: Array<'py, i8>,
}

#[pyfunction]
pub(crate) fn step<'py>(
    py: Python<'py>,
    boards: PyReadonlyArrayDyn<'_, u64>,
    turns: PyReadonlyArrayDyn<'_, i8>,
    actions: PyReadonlyArrayDyn<'_, i64>,
) -> PyResult<Stepped<'py>> {
    let pairs = boards_of(&boards)?.into_iter().zip(turns.as_slice()?);
    let mut positions = convert_all(pairs, |(board, &turn)| {
        color_of(turn.into()).map(|turn| Position::new(board, turn))
    })?;
    let mut finished = vec![None; positions.len()];
    batch::step(&mut positions, &moves_of(&actions)?, &mut finished).map_err(value_error)?;

    let margin = |end: Position| end.final_score(Color::Black).get() as i8;
    Ok(Stepped {
        boards: table(py, positions.iter().map(|position| bitboards(position.board())))?,
        turns: PyArray1::from_iter(py, positions.iter().map(|position| position.turn() as i8)),
        rewards: table(py, finished.iter().map(|end| rewards(end.and_then(Position::outcome))))?,
        done: PyArray1::from_iter(py, finished.iter().map(Option::is_some)),
        margins: PyArray1::from_iter(py, finished.iter().map(|end| end.map_or(0, margin))),
    })
}

#[derive(FromPyObject)]
pub(crate) enum Planes<'py> {
    Floats(PyReadwriteArrayDyn<'py, f32>),
    Bytes(PyReadwriteArrayDyn<'py, u8>),
}

#[pyfunction]
pub(crate) fn observe(
    boards: PyReadonlyArrayDyn<'_, u64>,
    mut planes: Planes<'_>,
    mut masks: PyReadwriteArrayDyn<'_, bool>,
) -> PyResult<()> {
    let boards = boards_of(&boards)?;
    let written = match &mut planes {
        Planes::Floats(planes) => batch::planes(&boards, planes.as_slice_mut()?),
        Planes::Bytes(planes) => batch::planes(&boards, planes.as_slice_mut()?),
    };
    written.and(batch::masks(&boards, masks.as_slice_mut()?)).map_err(value_error)
}

/// For each symmetry, the action that each action becomes.
#[pyfunction]
pub(crate) fn action_images(py: Python<'_>) -> PyResult<Table<'_, i8>> {
    let images = |symmetry| -> [i8; Move::ACTIONS] {
        let image = |played: Move| played.transform(symmetry).action() as i8;
        std::array::from_fn(|action| image(Move::from_action(action).unwrap_or(Move::Pass)))
    };
    table(py, Symmetry::ALL.map(images))
}

#[pyfunction]
pub(crate) fn canonical_boards<'py>(
    py: Python<'py>,
    boards: PyReadonlyArrayDyn<'_, u64>,
) -> PyResult<(Table<'py, u64>, Array<'py, i8>)> {
    let forms = Vec::from_iter(boards_of(&boards)?.into_iter().map(|board| board.canonical()));
    let symmetries = PyArray1::from_iter(py, forms.iter().map(|&(_, symmetry)| symmetry as i8));
    Ok((table(py, forms.iter().map(|&(board, _)| bitboards(board)))?, symmetries))
}
