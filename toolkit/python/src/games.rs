//! Games as rows of squares, without passes and with padding at the end.

use numpy::{PyReadonlyArray2, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use rayon::{prelude::*, slice::Chunks};
use reversi_core::{Game, Move, Square};

use crate::{
    arrays::{NONE, bitboards, value_error},
    background::{Job, Manner},
};

/// The moves of the longest game.
pub(crate) const MOVES: usize = 60;

/// The first move of a row that cannot be played.
struct Fault {
    index: usize,
    cause: String,
}

impl Fault {
    fn in_game(self, game: usize) -> PyErr {
        value_error(format_args!("game {game}, move {}: {}", self.index, self.cause))
    }
}

fn game_of(row: &[i8]) -> Result<Game, Fault> {
    let mut game = Game::new();
    game.reserve();
    for (index, &value) in row.iter().enumerate().filter(|&(_, &value)| value != NONE) {
        let fault = |cause| Fault { index, cause };
        if index > 0 && row[index - 1] == NONE {
            return Err(fault("it comes after the padding".into()));
        }
        let square = usize::try_from(value).ok().and_then(Square::from_index);
        let square = square.ok_or_else(|| fault("it is no square from 0 to 63".into()))?;
        game.play_inferring_pass(square).map_err(|cause| fault(cause.to_string()))?;
    }
    Ok(game)
}

pub(crate) fn write_row(squares: impl Iterator<Item = Square>, row: &mut [i8]) {
    row.fill(NONE);
    row.iter_mut().zip(squares).for_each(|(value, square)| *value = square as i8);
}

/// The rows, and their length.
fn rows<'a>(moves: &'a PyReadonlyArray2<'_, i8>) -> PyResult<(Chunks<'a, i8>, usize)> {
    let length = moves.shape()[1].max(1);
    Ok((moves.as_slice()?.par_chunks(length), length))
}

#[pyfunction]
pub(crate) fn random_games(
    py: Python<'_>,
    seed: u64,
    first: u64,
    mut out: PyReadwriteArrayDyn<'_, i8>,
    manner: Manner,
) -> PyResult<()> {
    Job::new(manner).for_each(py, out.as_slice_mut()?.par_chunks_mut(MOVES), |index, row| {
        write_row(reversi_lab::playout(seed, first.wrapping_add(index as u64)), row);
        Ok(())
    })
}

#[pyfunction]
pub(crate) fn first_illegal(
    py: Python<'_>,
    moves: PyReadonlyArray2<'_, i8>,
    mut out: PyReadwriteArrayDyn<'_, i64>,
    manner: Manner,
) -> PyResult<()> {
    Job::new(manner).for_each(py, rows(&moves)?.0.zip(out.as_slice_mut()?), |_, (row, out)| {
        *out = game_of(row).map_or_else(|fault| fault.index as i64, |_| NONE.into());
        Ok(())
    })
}

#[pyfunction]
pub(crate) fn canonical_games(
    py: Python<'_>,
    moves: PyReadonlyArray2<'_, i8>,
    mut out: PyReadwriteArrayDyn<'_, i8>,
    manner: Manner,
) -> PyResult<()> {
    let (rows, length) = rows(&moves)?;
    let items = rows.zip(out.as_slice_mut()?.par_chunks_mut(length));
    Job::new(manner).for_each(py, items, |index, (row, out)| {
        let (game, _) = game_of(row).map_err(|fault| fault.in_game(index))?.canonical();
        write_row(game.moves().filter_map(Move::square), out);
        Ok(())
    })
}

/// After each move, `sets` gets the discs of the side to move and of the other, the legal squares
/// and the flipped ones. `sides` gets the side that moved and the side to move.
#[pyfunction]
pub(crate) fn replay(
    py: Python<'_>,
    moves: PyReadonlyArray2<'_, i8>,
    mut sets: PyReadwriteArrayDyn<'_, u64>,
    mut sides: PyReadwriteArrayDyn<'_, i8>,
    manner: Manner,
) -> PyResult<()> {
    let (rows, length) = rows(&moves)?;
    let sets = sets.as_slice_mut()?.as_chunks_mut().0.par_chunks_mut(length);
    let sides = sides.as_slice_mut()?.as_chunks_mut().0.par_chunks_mut(length);
    Job::new(manner).for_each(
        py,
        (rows, sets, sides).into_par_iter(),
        |index, (row, sets, sides)| {
            let game = game_of(row).map_err(|fault| fault.in_game(index))?;
            let steps = game.history().iter().zip(game.positions().skip(1));
            let steps = steps
                .filter_map(|(&(before, played), after)| Some((before, played.square()?, after)));
            for ((before, square, after), (sets, sides)) in steps.zip(sets.iter_mut().zip(sides)) {
                // A pass is refused unless it is forced.
                let next = after.play(Move::Pass).unwrap_or(after);
                let [mover, opponent] = bitboards(next.board());
                *sets = [
                    mover,
                    opponent,
                    next.board().legal_squares().0,
                    before.board().flips(square).0,
                ];
                *sides = [before.turn() as i8, next.turn() as i8];
            }
            Ok(())
        },
    )
}
