use std::fmt;

use reversi_core::{Rules, Score, record::Problem};
use reversi_search::Report;

/// How close estimates come to true scores.
///
/// ```
/// use reversi_core::Score;
/// use reversi_lab::Accuracy;
///
/// let mut accuracy = Accuracy::default();
/// accuracy.add(Score::from_discs(1.0), Score::from_discs(2.0));
/// accuracy.add(Score::from_discs(4.0), Score::from_discs(8.0));
/// assert_eq!((accuracy.mean_error(), accuracy.bias(), accuracy.slope()), (2.5, -2.5, Some(2.0)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Accuracy {
    count: u64,
    absolute_errors: f64,
    estimates: f64,
    truths: f64,
    squared_estimates: f64,
    products: f64,
    moves: u64,
    best_moves: u64,
}

impl Accuracy {
    /// Counts one estimate.
    pub fn add(&mut self, estimate: Score, truth: Score) {
        let (estimate, truth) = (estimate.discs(), truth.discs());
        self.count += 1;
        self.absolute_errors += (estimate - truth).abs();
        self.estimates += estimate;
        self.truths += truth;
        self.squared_estimates += estimate * estimate;
        self.products += estimate * truth;
    }

    /// Counts a search's score and move, as far as the problem has the answers.
    pub fn add_search<B: Rules>(&mut self, problem: &Problem<B>, report: &Report<B::Square>) {
        let Some(exact) = problem.score() else { return };
        self.add(report.score(), exact.into());
        if let Some(chosen) = report.best_move().filter(|_| !problem.move_scores().is_empty()) {
            self.moves += 1;
            self.best_moves += u64::from(problem.score_of(chosen) == Some(exact));
        }
    }

    /// The number of estimates.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean absolute error, in discs.
    pub fn mean_error(&self) -> f64 {
        self.absolute_errors / self.count.max(1) as f64
    }

    /// By how many discs the estimates are too high on average.
    pub fn bias(&self) -> f64 {
        (self.estimates - self.truths) / self.count.max(1) as f64
    }

    /// What one estimated disc is truly worth, by least squares: above 1, the
    /// estimates are too timid. There is none unless they vary.
    pub fn slope(&self) -> Option<f64> {
        let count = self.count as f64;
        let spread = count * self.squared_estimates - self.estimates * self.estimates;
        (spread > 1e-9 * count * count)
            .then(|| (count * self.products - self.estimates * self.truths) / spread)
    }

    /// The share of searches that chose a best move, from 0 to 1.
    pub fn best_move_rate(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.best_moves as f64 / self.moves as f64)
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mean absolute error {:.2} discs, bias {:+.2}", self.mean_error(), self.bias())?;
        if let Some(slope) = self.slope() {
            write!(f, ", slope {slope:.2}")?;
        }
        if let Some(rate) = self.best_move_rate() {
            write!(f, ", a best move in {:.1}%", 100.0 * rate)?;
        }
        Ok(())
    }
}
