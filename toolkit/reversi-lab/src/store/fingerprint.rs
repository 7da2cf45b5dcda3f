//! A number that stands for a job's settings, so that a resumed run cannot mix two jobs.

use std::iter;

use reversi_core::{Board, Evaluator, Rules, Score};

use crate::seed;

#[derive(Clone, Copy, Default)]
pub(crate) struct Fingerprint(pub(crate) u64);

impl Fingerprint {
    pub(crate) fn with(self, values: impl IntoIterator<Item = u64>) -> Fingerprint {
        Fingerprint(values.into_iter().fold(self.0, seed::derive))
    }

    pub(crate) fn with_board(self, board: Board) -> Fingerprint {
        self.with([board.mover().0, board.opponent().0])
    }

    /// An evaluator is known by what it says along one fixed game.
    pub(crate) fn with_evaluator(self, evaluator: &impl Evaluator) -> Fingerprint {
        self.with(probe_boards().map(|board| score_bits(evaluator.score(&board))))
    }
}

pub(crate) fn score_bits(score: Score) -> u64 {
    score.discs().to_bits()
}

pub(crate) fn probe_boards() -> impl Iterator<Item = Board> {
    let middle_move =
        |board: &Board| board.steps().nth(board.steps().count() / 2).map(|step| *step.after());
    iter::successors(Some(Board::START), middle_move)
}
