//! Game-tree search for Reversi (Othello).
//!
//! - [`Solver`] finds the exact result of an endgame.
//! - [`Searcher`] finds the best move that it can within [`Limits`].
//! - [`batch`] spreads many positions or games over the threads.
//! - [`book`] plays the opening from a book.
//! - [`player`] has the trait for whatever plays games, and the built-in players.
//! - [`sized`] searches boards of other sizes than 8x8.
//! - [`reference`](mod@reference) has plain minimax and alpha-beta, to read and to test against.
//!
//! They take any [`Evaluator`](reversi_core::Evaluator): your own, or one from
//! `reversi-eval`. The solver also works without one, but takes about three times as long.
//!
//! ```
//! use reversi_core::{Position, Square};
//! use reversi_search::Solver;
//!
//! let position: Position =
//!     "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O".parse()?;
//! let report = Solver::new()?.solve(position.board());
//!
//! assert_eq!(report.best_move(), Some(Square::B7.into()));
//! assert_eq!(report.exact_score().map(|score| score.get()), Some(0));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! No thread is started and no clock is read unless [`Options`] or [`Limits`]
//! ask for it, so a search that is limited by depth, nodes or a [stop test](Limits::with_stop_test) also runs on
//! `wasm32-unknown-unknown`, where reading a clock panics. With one thread and no time limit, the same calls give the same
//! moves, scores and node counts on every CPU.
//!
//! # Features
//!
//! - `bundled-book` (default): embeds an opening book.
//! - `serde`: stores clocks, levels, limits and reports, and writes book moves.

pub mod batch;
pub mod book;
mod clock;
mod driver;
mod endgame;

mod level;
mod limits;
mod mtdf;
mod options;
mod plan;
pub mod player;
pub mod reference;
mod report;
mod root;
mod searcher;
mod selectivity;
#[cfg(feature = "serde")]
mod serde_impls;
pub mod sized;
mod solver;
mod stop;
mod table;
mod tree;
mod units;
mod window;

pub use clock::Clock;
pub use level::{Level, LevelError};
pub use limits::Limits;
pub use options::{Options, SetupError};
pub use report::{Bound, Certainty, Report, ScoredMove};
pub use searcher::Searcher;
pub use selectivity::{Selectivity, SelectivityError};
pub use solver::{Goal, NoEvaluator, Solver};
pub use stop::{Cancel, StopReason};
#[cfg(feature = "span")]
#[doc(hidden)]
pub use tree::span::measure_span;
