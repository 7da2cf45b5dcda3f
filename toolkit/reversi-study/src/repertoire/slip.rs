//! What a wrong move in the opening costs.

use reversi_core::{Move, Position, Score, Square};
use reversi_search::{Limits, book::Book};

use crate::{Engine, EngineError};

const JUDGING_DEPTH: u32 = 16;

/// The discs that one move loses against another, which may be fewer than none.
/// Both values are the book's if it has both, and otherwise those of one search.
///
/// # Errors
///
/// If the engine cannot be set up.
pub fn cost_of_slip(
    position: Position,
    [slip, answer]: [Square; 2],
    book: &Book,
    engine: &mut Engine,
) -> Result<Score, EngineError> {
    let (board, known) = (position.board(), book.moves(position.board()));
    let in_book = |square| Some(known.iter().find(|choice| choice.square() == square)?.value());
    if let (Some(slip), Some(answer)) = (in_book(slip), in_book(answer)) {
        return Ok(answer - slip);
    }
    let others = board.legal_squares().into_iter().filter(|other| ![slip, answer].contains(other));
    let limits =
        Limits::default().with_depth(JUDGING_DEPTH).with_top_moves(2).with_excluded(others);
    let report = engine.search(board.into(), &limits, |_| {})?;
    let searched = |square: Square| {
        let scored = report.moves().iter().find(|it| it.played() == Move::Place(square.into()));
        scored.map_or(report.score(), |scored| scored.score())
    };
    Ok(searched(answer) - searched(slip))
}
