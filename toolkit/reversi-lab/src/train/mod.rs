//! Learning an evaluator from its own games.
//!
//! [`SelfPlay`] writes labelled positions to a folder, [`Fit`] finds the weights
//! that best predict the labels of a [`Dataset`], and [`Calibration`] measures the
//! error model that selective search needs. Better weights give better labels,
//! so the three are run in rounds.
//!
//! ```
//! use reversi_eval::{Builtin, Linear, Term};
//! use reversi_lab::train::{Dataset, Fit, SelfPlay};
//!
//! let folder = tempfile::tempdir()?;
//! let self_play = SelfPlay::new(100).with_depth(1).with_exact_from(8);
//! self_play.run(Linear::classic(), folder.path(), |_| {})?;
//!
//! let features = Linear::new([Term::new(Builtin::Corners, 0.0), Term::new(Builtin::Mobility, 0.0)])?;
//! let fitted = Fit::default().linear(&features, &Dataset::load([folder.path()])?, |_| {})?;
//! assert!(fitted.terms()[0].weights()[0] > 1.0);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! Each step gives the same result for the same seed on any number of threads,
//! and takes up where it was if it is killed and run again.

mod calibration;
mod chunks;
mod corpus;
mod dataset;
mod error;
mod fit;
mod labelling;
mod leaves;
mod network;
mod regression;
mod self_play;
mod shape_search;

pub use calibration::Calibration;
pub use dataset::{Dataset, Sample};
pub use error::TrainError;
pub use fit::Fit;
pub use self_play::SelfPlay;
pub use shape_search::{FoundShape, ShapeSearch};

/// How far a step has come, in games, positions or samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    /// The amount finished, including that of earlier runs.
    pub fn done(self) -> u64 {
        self.done
    }

    /// The amount in all.
    pub fn total(self) -> u64 {
        self.total
    }
}
