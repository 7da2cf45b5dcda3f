//! One position as a Python object.

use pyo3::{prelude::*, types::PyType};
use reversi_core::{Bitboard, Board, Color, Move, Outcome, Position, sized::Size};
use reversi_formats::{Input, ReadError};
use reversi_study::picture::Picture;

use crate::arrays::{bitboards, color_of, move_of, value_error};

/// A position: the discs, and whose turn it is. It never changes.
///
/// `Board()` is the start. The text may be a transcript such as "f5d6", 64 squares and the side
/// to move, or one record in any other format that `read_games` knows.
#[pyclass(name = "Board", module = "reversi_engine", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub(crate) struct PyBoard(Position);

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (text = ""))]
    fn new(text: &str) -> PyResult<PyBoard> {
        let input = Input::Text(text.into());
        let read = || -> Result<_, ReadError> {
            input.records(Size::STANDARD, |_, _| {})?.only()?.into_standard()
        };
        Ok(PyBoard(read().map_err(value_error)?.record.position()))
    }

    /// The position with these discs. Bit 0 is a1, and `turn` is the mover's colour.
    #[staticmethod]
    #[pyo3(signature = (mover, opponent, turn = 0))]
    fn from_bitboards(mover: u64, opponent: u64, turn: i64) -> PyResult<PyBoard> {
        let board = Board::new(Bitboard(mover), Bitboard(opponent)).map_err(value_error)?;
        Ok(PyBoard(Position::new(board, color_of(turn).map_err(value_error)?)))
    }

    /// The discs of the mover and of the opponent.
    #[getter]
    fn bitboards(&self) -> (u64, u64) {
        bitboards(self.0.board()).into()
    }

    /// The side to move, which may have to pass: 0 for Black and 1 for White.
    #[getter]
    fn turn(&self) -> u8 {
        self.0.turn() as u8
    }

    /// Whether neither side can move.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.board().is_over()
    }

    /// The number of Black's discs and of White's.
    #[getter]
    fn discs(&self) -> (u32, u32) {
        [Color::Black, Color::White].map(|color| self.0.discs(color).count()).into()
    }

    /// Black's margin if the game ended now. The empty squares go to the winner.
    #[getter]
    fn margin(&self) -> i32 {
        self.0.final_score(Color::Black).get()
    }

    /// What Black and White get: 1 for a win and -1 for a loss. Both get 0 until the game is over.
    #[getter]
    fn rewards(&self) -> (f32, f32) {
        rewards(self.0.outcome()).into()
    }

    /// The legal actions in order: `[PASS]` if the mover must pass, and none once the game is over.
    fn legal_actions(&self) -> Vec<usize> {
        self.0.board().legal_moves().map(Move::action).collect()
    }

    /// The position after an action, or after a move such as "f5". An illegal one raises `ValueError`.
    fn play(&self, action: &Bound<'_, PyAny>) -> PyResult<PyBoard> {
        let played = match action.extract::<&str>() {
            Ok(name) => name.parse().map_err(value_error)?,
            Err(_) => move_of(action.extract()?).map_err(value_error)?,
        };
        self.0.play(played).map(PyBoard).map_err(value_error)
    }

    fn __str__(&self) -> String {
        self.0.diagram().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{:#}')", self.0)
    }

    fn _repr_svg_(&self) -> String {
        Picture::of_board(self.0.diagram()).to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<PyBoard>(), (format!("{:#}", self.0),))
    }
}

pub(crate) fn rewards(outcome: Option<Outcome>) -> [f32; 2] {
    [Color::Black, Color::White].map(|color| outcome.map_or(0.0, |outcome| outcome.reward(color)))
}
