//! Between NumPy's numbers and the crates' types.

use std::fmt::Display;

use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::{exceptions::PyValueError, prelude::*};
use reversi_core::{Bitboard, Board, Color, Move};

/// Fills a game after its end, and stands for no action and for no side.
pub(crate) const NONE: i8 = -1;

pub(crate) type Array<'py, T> = Bound<'py, PyArray1<T>>;
pub(crate) type Table<'py, T> = Bound<'py, PyArray2<T>>;

pub(crate) fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Reads pairs of the mover's and the opponent's discs.
pub(crate) fn boards_of(bitboards: &PyReadonlyArrayDyn<'_, u64>) -> PyResult<Vec<Board>> {
    let board = |(index, &[mover, opponent]): (usize, &[u64; 2])| {
        Board::new(Bitboard(mover), Bitboard(opponent))
            .map_err(|cause| value_error(format_args!("board {index}: {cause}")))
    };
    bitboards.as_slice()?.as_chunks().0.iter().enumerate().map(board).collect()
}

pub(crate) fn moves_of(actions: &PyReadonlyArrayDyn<'_, i64>) -> PyResult<Vec<Move>> {
    let played = |(index, &action)| {
        move_of(action).map_err(|cause| value_error(format_args!("board {index}: {cause}")))
    };
    actions.as_slice()?.iter().enumerate().map(played).collect()
}

pub(crate) fn move_of(action: i64) -> Result<Move, String> {
    let played = usize::try_from(action).ok().and_then(Move::from_action);
    played.ok_or_else(|| format!("{action} is no action; they run from 0 to 64"))
}

pub(crate) fn color_of(turn: i64) -> PyResult<Color> {
    match turn {
        0 => Ok(Color::Black),
        1 => Ok(Color::White),
        _ => Err(value_error(format_args!("a turn is 0 for Black or 1 for White, not {turn}"))),
    }
}

pub(crate) fn bitboards(board: Board) -> [u64; 2] {
    [board.mover().0, board.opponent().0]
}

pub(crate) fn table<T: Element, const N: usize>(
    py: Python<'_>,
    rows: impl IntoIterator<Item = [T; N]>,
) -> PyResult<Table<'_, T>> {
    let rows = Vec::from_iter(rows);
    let shape = [rows.len(), N];
    rows.into_flattened().into_pyarray(py).reshape(shape)
}
