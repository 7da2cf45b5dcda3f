//! Evaluators for Reversi (Othello).
//!
//! Each implements [`reversi_core::Evaluator`], and so plugs into the searcher
//! and the solver of `reversi-search`.
//!
//! [`Network`] is the strongest, and [`Patterns`] is faster. Their trained weights are embedded
//! by the default features `bundled-network` and `bundled-weights`, so `Network::bundled()`
//! or `Patterns::bundled()` is all that it takes.
//!
//! A [`Linear`] evaluator is a weighted sum of [`Feature`]s, [`Builtin`] ones or your own:
//!
//! ```
//! use reversi_core::{Evaluator, Game};
//! use reversi_eval::{Builtin, Linear, Term};
//!
//! let evaluator = Linear::new([Term::new(Builtin::Stable, 0.3), Term::new(Builtin::Mobility, -0.1)])?;
//!
//! // Nothing is stable yet, and both sides have as many moves.
//! let board = "f5d6c3".parse::<Game>()?.board();
//! assert_eq!(evaluator.score(&board).discs(), 0.0);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Expression`] is a formula over disc counts, as genetic programming evolves them.
//!
//! [`Calibrated`] attaches an [`ErrorModel`] to any evaluator, so that a search with it can prune.
//!
//! [`AnyEvaluator`] and [`NamedEvaluator`] are for programs whose users choose one by name or by file.

mod any;
mod builtin;
mod calibrated;
mod configurations;
mod correction;
mod dispatch;
mod error_model;
mod explanation;
pub mod expression;
mod feature;
mod linear;
mod load;
mod named;
mod network;
mod pattern;
mod square_table;
pub mod training;
mod weight_file;

pub use any::AnyEvaluator;
pub use builtin::Builtin;
pub use calibrated::Calibrated;
pub use configurations::Configurations;
pub use error_model::ErrorModel;
pub use explanation::Explanation;
pub use expression::Expression;
pub use feature::Feature;
pub use linear::{Linear, Share, SizedLinear, SyntaxError, Term, TermError};
pub use load::LoadError;
pub use named::NamedEvaluator;
pub use network::Network;
pub use pattern::Patterns;
pub use square_table::SquareTable;
pub use weight_file::WeightsError;
