//! Inside the search, scores are plain integers.

use reversi_core::{Board, Score};

/// A disc is worth this much.
pub(crate) const DISC: i32 = 100;
/// The score of a wipe-out.
pub(crate) const MAX: i32 = 64 * DISC;
/// This is beyond every score.
pub(crate) const INFINITY: i32 = MAX + 2 * DISC;

/// An evaluator's opinion, held inside ±64 so that it never outranks a real wipe-out.
#[inline(always)]
pub(crate) fn estimate(score: Score) -> i32 {
    score.to_fixed(DISC as u16).clamp(1 - MAX, MAX - 1)
}

#[inline(always)]
pub(crate) fn final_score(board: Board) -> i32 {
    board.final_score().get() * DISC
}

pub(crate) fn to_score(value: i32) -> Score {
    Score::from_fixed(value, DISC as u16)
}
