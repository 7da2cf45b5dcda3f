//! Experiments with Reversi (Othello) players: whatever needs both search and evaluation.
//!
//! - [`arena`] plays matches and says who is stronger.
//! - [`book`] builds opening books, and has them learn from games.
//! - [`evolve`] breeds players that are formulas.
//! - [`proof`] cuts a huge solve into jobs that any machine can run.
//! - [`train`] learns evaluators from self-play.
//!
//! The players and books are those of `reversi-search`, and the evaluators those of `reversi-eval`.
//! A program that only plays or solves does not need this crate. Each module starts with an example.

mod accuracy;
pub mod arena;
pub mod book;
pub mod evolve;
mod output_file;
pub mod proof;
mod seed;
mod shard;
pub mod train;
mod workers;

pub use accuracy::Accuracy;
pub use output_file::OutputFile;
pub use shard::{Shard, ShardError};
