//! A number that stands for a job's settings, so that a resumed run cannot mix two jobs.

use std::iter;

use reversi_core::{Board, Evaluator, Rules, Score};

use crate::seed;

#[derive(Clone, Copy, Default)]
pub(super) struct Fingerprint(pub(super) u64);

impl Fingerprint {
    pub(super) fn with(self, values: impl IntoIterator<Item = u64>) -> Fingerprint {
        Fingerprint(values.into_iter().fold(self.0, seed::derive))
    }

    pub(super) fn with_board(self, board: Board) -> Fingerprint {
        self.with([board.mover().0, board.opponent().0])
    }

    /// An evaluator is known by what it says along one fixed game.
    pub(super) fn with_evaluator(self, evaluator: &impl Evaluator) -> Fingerprint {
        self.with(probe_boards().map(|board| score_bits(evaluator.score(&board))))
    }
}

pub(super) fn score_bits(score: Score) -> u64 {
    score.discs().to_bits()
}

pub(super) fn probe_boards() -> impl Iterator<Item = Board> {
    let middle_move =
        |board: &Board| board.steps().nth(board.steps().count() / 2).map(|step| *step.after());
    iter::successors(Some(Board::START), middle_move)
}
