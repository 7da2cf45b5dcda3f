//! Evaluators for Reversi (Othello).
//!
//! Each implements [`reversi_core::Evaluator`], and so plugs into the searcher
//! and the solver of `reversi-search`.
//!
//! [`Patterns`] is the strong one. Its trained weights are embedded by the default
//! feature `bundled-weights`, so `Patterns::bundled()` is all that it takes.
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
//! [`AnyEvaluator`] is for programs whose users choose one by name or by file.

mod any;
mod builtin;
pub mod expression;
mod feature;
mod linear;
mod load;
mod pattern;
mod square_table;

pub use any::AnyEvaluator;
pub use builtin::Builtin;
pub use expression::Expression;
pub use feature::Feature;
pub use linear::{Linear, Share, SizedLinear, SyntaxError, Term, TermError};
pub use load::LoadError;
#[doc(hidden)]
pub use pattern::PatternLayout;
pub use pattern::{ErrorModel, PatternState, Patterns, WeightsError};
pub use square_table::SquareTable;
