use std::fmt;

use reversi_core::{Board, Evaluator, Score, Step, evaluator::Estimate, simd::Kernel};

use crate::{
    ErrorModel,
    correction::{self, Correction},
};

/// Any evaluator together with its [`ErrorModel`], which corrects its scores and lets a search prune.
///
/// `reversi_lab::train::Calibration` measures the model. `examples/calibrate_evaluator.rs`
/// shows the whole way from a function to a selective search.
#[derive(Clone)]
pub struct Calibrated<E> {
    evaluator: E,
    correction: Correction,
}

impl<E> Calibrated<E> {
    /// Attaches a model to the evaluator that it was measured for.
    pub fn new(evaluator: E, error_model: ErrorModel) -> Calibrated<E> {
        Calibrated { evaluator, correction: Correction::new(Some(error_model)) }
    }

    /// The evaluator without its corrections.
    pub fn inner(&self) -> &E {
        &self.evaluator
    }

    #[inline(always)]
    fn correct(&self, score: Score, board: &Board) -> Score {
        self.correction.apply(score.to_fixed(correction::PER_DISC), board)
    }
}

impl<E: Evaluator> Evaluator for Calibrated<E> {
    type State = E::State;

    #[inline(always)]
    fn state(&self, board: &Board) -> E::State {
        self.evaluator.state(board)
    }

    #[inline(always)]
    fn advance(&self, parent: &E::State, step: &Step) -> E::State {
        self.evaluator.advance(parent, step)
    }

    #[inline(always)]
    fn advance_with<K: Kernel>(&self, kernel: K, parent: &E::State, step: &Step) -> E::State {
        self.evaluator.advance_with(kernel, parent, step)
    }

    #[inline(always)]
    fn evaluate(&self, state: &E::State, board: &Board) -> Score {
        self.correct(self.evaluator.evaluate(state, board), board)
    }

    #[inline(always)]
    fn estimate_with<K: Kernel>(&self, kernel: K, state: &E::State, board: &Board) -> Estimate {
        let estimate = self.evaluator.estimate_with(kernel, state, board);
        Estimate::new(self.correct(estimate.score(), board)).with_volatility(estimate.volatility())
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.correction.deviation(empties, shallow, deep)
    }
}

impl<E: fmt::Debug> fmt::Debug for Calibrated<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calibrated")
            .field("evaluator", &self.evaluator)
            .field("error_model", &self.correction.model())
            .finish()
    }
}
