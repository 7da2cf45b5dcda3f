mod access;
mod file;
mod layout;
mod shapes;
mod state;
mod weights;

use std::{fmt, path::Path, sync::Arc};

pub(crate) use file::MAGIC;
pub use layout::PatternLayout;
use reversi_core::{Board, Evaluator, Score, Step, evaluator::Estimate, simd::Kernel};
pub(crate) use state::GROUPS;

use weights::Weights;

use crate::{
    ErrorModel, LoadError, configurations::Configurations, correction::Correction,
    dispatch::evaluate_on_best_path, load,
};

/// The fast evaluator: a learned value for every way of filling each of 62 groups of squares.
///
/// The groups are edges, corners, rows and diagonals. A few more tables value
/// who can move where. Clones share the weights, so load once and clone.
#[derive(Clone)]
pub struct Patterns {
    weights: Arc<Weights>,
    correction: Correction,
}

impl Patterns {
    /// The trained weights that come with the crate. Each call unpacks them
    /// anew, which takes some tens of milliseconds.
    ///
    /// ```
    /// use reversi_core::{Board, Evaluator};
    /// use reversi_eval::Patterns;
    ///
    /// // With perfect play, the game is a draw.
    /// assert!(Patterns::bundled().score(&Board::START).discs().abs() < 3.0);
    /// ```
    #[cfg(feature = "bundled-weights")]
    pub fn bundled() -> Patterns {
        Patterns::from_bytes(include_bytes!("../../data/patterns.weights"))
            .expect("the bundled file is valid")
    }

    /// Reads a weight file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or [`from_bytes`](Patterns::from_bytes) refuses it.
    pub fn load(path: impl AsRef<Path>) -> Result<Patterns, LoadError> {
        load::parse_file(path.as_ref(), |bytes| Ok(Patterns::from_bytes(bytes)?))
    }

    /// An evaluator from trained weights: `weights(class, stage)` gives the four
    /// that [`PatternLayout`] describes, in discs. It has no error model yet.
    pub fn from_weights(weights: impl Fn(usize, usize) -> [f32; 4]) -> Patterns {
        Patterns::new(Weights::round(PatternLayout::new(), weights))
    }

    /// A class's four weights at a stage, as [`from_weights`](Patterns::from_weights)
    /// takes them. They are zero for a class or stage that does not exist.
    pub fn weights(&self, class: usize, stage: usize) -> [f32; 4] {
        self.weights.get(class, stage).unwrap_or_default()
    }

    /// The same weights with another error model, or none. A model corrects the
    /// scores by its gain and tempo, and lets a search prune.
    #[must_use]
    pub fn with_error_model(self, error_model: Option<ErrorModel>) -> Patterns {
        Patterns { correction: Correction::new(error_model), ..self }
    }

    fn new(weights: Weights) -> Patterns {
        Patterns { weights: Arc::new(weights), correction: Correction::new(None) }
    }
}

impl Evaluator for Patterns {
    type State = Configurations;

    #[inline(always)]
    fn state(&self, board: &Board) -> Configurations {
        GROUPS.read(board)
    }

    #[inline(always)]
    fn advance(&self, parent: &Configurations, step: &Step) -> Configurations {
        GROUPS.advance(parent, step)
    }

    fn evaluate(&self, state: &Configurations, board: &Board) -> Score {
        evaluate_on_best_path(self, state, board)
    }

    #[inline(always)]
    fn estimate_with<K: Kernel>(
        &self,
        kernel: K,
        state: &Configurations,
        board: &Board,
    ) -> Estimate {
        let table = self.weights.table(board.empties().count());
        let mut sum = state::sum(state, table);
        for slot in access::slots(kernel, *board) {
            sum += i32::from(table[layout::ACCESS_OFFSET + slot]);
        }
        Estimate::new(self.correction.apply(sum, board))
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.correction.deviation(empties, shallow, deep)
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns")
            .field("error_model", &self.correction.model())
            .finish_non_exhaustive()
    }
}
