//! Evaluating outside a search, where no code path has been chosen yet.

use reversi_core::{
    Board, Evaluator, Score,
    simd::{Job, Kernel, Simd},
};

/// The score of [`Evaluator::estimate_with`], which the evaluator must override.
pub(crate) fn evaluate_on_best_path<E: Evaluator>(
    evaluator: &E,
    state: &E::State,
    board: &Board,
) -> Score {
    Simd::detect().run(Evaluation { evaluator, state, board })
}

struct Evaluation<'a, E: Evaluator> {
    evaluator: &'a E,
    state: &'a E::State,
    board: &'a Board,
}

impl<E: Evaluator> Job for Evaluation<'_, E> {
    type Output = Score;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Score {
        self.evaluator.estimate_with(kernel, self.state, self.board).score()
    }
}
