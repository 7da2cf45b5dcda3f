//! The network evaluator. `docs/architecture.md` describes it.

mod access;
mod file;
mod layout;
mod memory;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable;
mod quantized;
mod shapes;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(unsafe_code)]
mod wasm;
mod weights;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::{fmt, path::Path, sync::Arc};

pub(crate) use file::MAGIC;
pub use layout::{ActiveRow, Layout, MOST_INPUTS};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use neon::{forward, read_access};
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
use portable::{forward, read_access};
use quantized::{Picked, Quantized};
use reversi_core::{Board, Evaluator, Score, Step, evaluator::Estimate, simd::Kernel};
pub use shapes::{Shapes, ShapesError, Sight};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use wasm::{forward, read_access};
pub use weights::{Block, CHANNELS, HIDDEN, Head, Row, Weights};
#[cfg(target_arch = "x86_64")]
use x86::{forward, read_access};

use crate::{
    ErrorModel, LoadError,
    configurations::{Configurations, Groups},
    correction::Correction,
    dispatch::evaluate_on_best_path,
    load,
};

/// The strongest evaluator: a small network over the discs and the legal squares of both sides.
///
/// Every code path gives the same scores, and so do boards that are alike under a symmetry.
/// The bundled weights take 38 MB. Clones share them, so load once and clone.
#[derive(Clone)]
pub struct Network {
    weights: Arc<Quantized>,
    correction: Correction,
}

impl Network {
    /// The trained weights that come with the crate. Each call unpacks them
    /// anew, which takes some tens of milliseconds.
    ///
    /// ```
    /// use reversi_core::{Board, Evaluator};
    /// use reversi_eval::Network;
    ///
    /// // With perfect play, the game is a draw.
    /// assert!(Network::bundled().score(&Board::START).discs().abs() < 3.0);
    /// ```
    #[cfg(feature = "bundled-network")]
    pub fn bundled() -> Network {
        Network::from_bytes(include_bytes!("../../data/network.weights"))
            .expect("the bundled file is valid")
    }

    /// Reads a weight file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or [`from_bytes`](Network::from_bytes) refuses it.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, LoadError> {
        load::parse_file(path.as_ref(), |bytes| Ok(Network::from_bytes(bytes)?))
    }

    /// Rounds trained weights to integers. The network has no error model yet.
    pub fn from_weights(weights: &Weights) -> Network {
        Network::new(Quantized::round(weights))
    }

    /// The weights as floats, to train on from here.
    pub fn to_weights(&self) -> Weights {
        self.weights.to_floats()
    }

    /// The same weights with another error model, or none. A model corrects the
    /// scores by its gain and tempo, and lets a search prune.
    #[must_use]
    pub fn with_error_model(self, error_model: Option<ErrorModel>) -> Network {
        Network { correction: Correction::new(error_model), ..self }
    }

    #[inline(always)]
    pub(crate) fn groups(&self) -> &Groups {
        &self.weights.layout.discs
    }

    fn new(weights: Quantized) -> Network {
        Network { weights: Arc::new(weights), correction: Correction::new(None) }
    }
}

impl Evaluator for Network {
    type State = Configurations;

    #[inline(always)]
    fn state(&self, board: &Board) -> Configurations {
        self.groups().read(board)
    }

    #[inline(always)]
    fn advance(&self, parent: &Configurations, step: &Step) -> Configurations {
        self.groups().advance(parent, step)
    }

    fn evaluate(&self, state: &Configurations, board: &Board) -> Score {
        evaluate_on_best_path(self, state, board)
    }

    /// This is too much code to repeat wherever a search evaluates, so it has a function of its own.
    #[inline(always)]
    fn estimate_with<K: Kernel>(
        &self,
        kernel: K,
        discs: &Configurations,
        board: &Board,
    ) -> Estimate {
        kernel.enter(
            #[inline(always)]
            move || {
                let (weights, layout) = (&*self.weights, &self.weights.layout);
                // The rows for the discs travel while the access is read.
                let mut rows = Picked::new();
                weights.pick(kernel, &layout.disc_offsets, &discs.0, &mut rows);
                let access = read_access(kernel, &layout.access, board);
                weights.pick(kernel, &layout.access_offsets, &access.0, &mut rows);
                let [value, volatility] = forward(kernel, &weights.view(&rows, board));
                Estimate::new(self.correction.apply(quantized::to_value(value), board))
                    .with_volatility(quantized::to_volatility(volatility))
            },
        )
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.correction.deviation(empties, shallow, deep)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("error_model", &self.correction.model())
            .finish_non_exhaustive()
    }
}
