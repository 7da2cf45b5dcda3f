//! How close a search comes to known exact scores.

use std::fmt;

use reversi_core::record::Problem;
use reversi_search::Report;

#[derive(Default)]
pub(crate) struct Accuracy {
    positions: u32,
    best_moves: u32,
    absolute_error: f64,
}

impl Accuracy {
    pub(crate) fn add(&mut self, problem: &Problem, report: &Report) {
        let Some(exact) = problem.score() else { return };
        self.positions += 1;
        self.absolute_error += (report.score().discs() - f64::from(exact.get())).abs();
        self.best_moves +=
            u32::from(report.best_move().is_none_or(|best| problem.score_of(best) == Some(exact)));
    }

    pub(crate) fn positions(&self) -> u32 {
        self.positions
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = f64::from(self.positions);
        let (error, best) =
            (self.absolute_error / positions, 100.0 * f64::from(self.best_moves) / positions);
        write!(
            f,
            "against {positions} known scores: mean absolute error {error:.2} discs, a best move in {best:.1}%"
        )
    }
}
