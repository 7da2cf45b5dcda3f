//! Game-tree search for Reversi (Othello).
//!
//! - [`Solver`] finds the exact result of an endgame.
//! - [`Searcher`] finds the best move that it can within [`Limits`].
//! - [`analysis`] shows where a game was won and lost.
//! - [`batch`] spreads many positions or games over the threads.
//! - [`book`] plays the opening from a book.
//! - [`opening`] knows the names of openings.
//! - [`player`] has the trait for whatever plays games, and the built-in players.
//! - [`gtp`] puts any player into a GUI.
//! - [`sized`] searches boards of other sizes than 8x8.
//! - [`reference`](mod@reference) has plain minimax and alpha-beta, to read and to test against.
//!
//! They take any [`Evaluator`](reversi_core::Evaluator): your own, or one from
//! `reversi-eval`. The solver also works without one.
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
//! - `nboard`: the module `nboard`, which puts a searcher into the NBoard GUI.
//! - `serde`: stores clocks, levels, limits and reports, and writes analyses and book moves.
//! - `svg`: the module `picture`, which draws boards and analyses.

pub mod analysis;
pub mod batch;
pub mod book;
mod clock;
mod endgame;
mod engine;
pub mod gtp;
mod level;
mod limits;
mod mtdf;
#[cfg(feature = "nboard")]
pub mod nboard;
pub mod opening;
mod options;
#[cfg(feature = "svg")]
pub mod picture;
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
mod text;
mod tree;
mod units;
mod window;

pub use clock::Clock;
pub use level::{Level, LevelError};
pub use limits::Limits;
pub use options::{Options, SetupError};
pub use report::{Bound, Certainty, Disagreement, Report, ScoredMove};
pub use searcher::Searcher;
pub use selectivity::{Selectivity, SelectivityError};
pub use solver::{Goal, NoEvaluator, Solver};
pub use stop::{Cancel, StopReason};
