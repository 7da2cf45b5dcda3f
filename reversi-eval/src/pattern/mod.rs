mod access;
mod error_model;
mod file;
mod layout;
mod shapes;
mod state;
mod weights;

use std::{fmt, path::Path, sync::Arc};

pub use error_model::ErrorModel;
pub(crate) use file::MAGIC;
pub use file::WeightsError;
pub use layout::PatternLayout;
use reversi_core::{
    Board, Evaluator, Score, Step,
    simd::{Job, Kernel, Simd},
};
pub use state::PatternState;
use weights::{TABLE_PER_DISC, Weights};

use crate::{LoadError, load};

const GAIN_BITS: u32 = 8;

/// The strong evaluator: a learned value for every way of filling each of 62 groups of squares.
///
/// The groups are edges, corners, rows and diagonals. A few more tables value
/// who can move where. Clones share the weights, so load once and clone.
#[derive(Clone)]
pub struct Patterns {
    weights: Arc<Weights>,
    error_model: Option<ErrorModel>,
    /// The error model's, with [`GAIN_BITS`] after the point.
    gain: i16,
    /// The error model's, by empty squares and in the scale of the tables.
    tempo: [i16; 65],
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
    #[doc(hidden)]
    pub fn from_weights(weights: impl Fn(usize, usize) -> [f32; 4]) -> Patterns {
        Patterns::new(Weights::round(PatternLayout::new(), weights))
    }

    /// A class's four weights at a stage, as [`from_weights`](Patterns::from_weights)
    /// takes them. They are zero for a class or stage that does not exist.
    #[doc(hidden)]
    pub fn weights(&self, class: usize, stage: usize) -> [f32; 4] {
        self.weights.get(class, stage).unwrap_or_default()
    }

    /// The same weights with another error model, or none. A model corrects the
    /// scores by its gain and tempo, and lets a search prune.
    #[must_use]
    pub fn with_error_model(self, error_model: Option<ErrorModel>) -> Patterns {
        let tempo =
            |empties| error_model.as_ref().map_or(Score::ZERO, |model| model.tempo(empties as u32));
        let tempo = std::array::from_fn(|empties| tempo(empties).to_fixed(TABLE_PER_DISC) as i16);
        let gain = error_model.as_ref().map_or(1.0, ErrorModel::gain) * f64::from(1 << GAIN_BITS);
        Patterns { error_model, gain: gain.round() as i16, tempo, ..self }
    }

    fn new(weights: Weights) -> Patterns {
        Patterns {
            weights: Arc::new(weights),
            error_model: None,
            gain: 1 << GAIN_BITS,
            tempo: [0; 65],
        }
    }
}

impl Evaluator for Patterns {
    type State = PatternState;

    #[inline(always)]
    fn state(&self, board: &Board) -> PatternState {
        PatternState::new(board)
    }

    #[inline(always)]
    fn advance(&self, parent: &PatternState, step: &Step) -> PatternState {
        parent.after(step)
    }

    fn evaluate(&self, state: &PatternState, board: &Board) -> Score {
        struct Evaluate<'a>(&'a Patterns, &'a PatternState, &'a Board);

        impl Job for Evaluate<'_> {
            type Output = Score;

            #[inline(always)]
            fn run<K: Kernel>(self, kernel: K) -> Score {
                self.0.evaluate_with(kernel, self.1, self.2)
            }
        }

        Simd::detect().run(Evaluate(self, state, board))
    }

    #[inline(always)]
    fn evaluate_with<K: Kernel>(&self, kernel: K, state: &PatternState, board: &Board) -> Score {
        const WIPE_OUT: i32 = 64 * TABLE_PER_DISC as i32;

        let empties = board.empties().count();
        let table = self.weights.table(empties);
        let mut sum = state.sum(table);
        for slot in access::slots(kernel, *board) {
            sum += i32::from(table[layout::ACCESS_OFFSET + slot]);
        }
        let scaled = (i64::from(sum) * i64::from(self.gain)) >> GAIN_BITS;
        let corrected = scaled as i32 + i32::from(self.tempo[empties as usize]);
        Score::from_fixed(corrected.clamp(-WIPE_OUT, WIPE_OUT), TABLE_PER_DISC)
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.error_model.as_ref().map(|model| model.deviation(empties, shallow, deep))
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns").field("error_model", &self.error_model).finish_non_exhaustive()
    }
}
