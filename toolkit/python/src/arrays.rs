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

/// Converts an item for each board, and names the first that fails.
pub(crate) fn convert_all<I, T, E: Display>(
    items: impl ExactSizeIterator<Item = I>,
    convert: impl Fn(I) -> Result<T, E>,
) -> PyResult<Vec<T>> {
    let mut converted = Vec::with_capacity(items.len());
    for (index, item) in items.enumerate() {
        match convert(item) {
            Ok(item) => converted.push(item),
            Err(cause) => return Err(value_error(format!("board {index}: {cause}"))),
        }
    }
    Ok(converted)
}

/// Reads pairs of the mover's and the opponent's discs.
pub(crate) fn boards_of(bitboards: &PyReadonlyArrayDyn<'_, u64>) -> PyResult<Vec<Board>> {
    let pairs = bitboards.as_slice()?.as_chunks().0.iter();
    convert_all(pairs, |&[mover, opponent]| Board::new(Bitboard(mover), Bitboard(opponent)))
}

pub(crate) fn moves_of(actions: &PyReadonlyArrayDyn<'_, i64>) -> PyResult<Vec<Move>> {
    convert_all(actions.as_slice()?.iter().copied(), move_of)
}

pub(crate) fn move_of(action: i64) -> Result<Move, String> {
    let played = usize::try_from(action).ok().and_then(Move::from_action);
    played.ok_or_else(|| format!("{action} is no action; they run from 0 to 64"))
}

pub(crate) fn color_of(turn: i64) -> Result<Color, String> {
    match turn {
        0 => Ok(Color::Black),
        1 => Ok(Color::White),
        _ => Err(format!("a turn is 0 for Black or 1 for White, not {turn}")),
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
