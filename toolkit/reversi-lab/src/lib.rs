//! Experiments with Reversi (Othello) players: whatever needs both search and evaluation.
//!
//! - [`arena`] plays matches and says who is stronger.
//! - [`book`] builds opening books, and has them learn from games.
//! - [`evolve`] breeds players that are formulas.
//! - [`engine`] searches and solves boards of every size, with an evaluator that a user names.
//! - [`input`] reads the file or the text that a user points to.
//! - [`players`] turns names such as `engine:depth=8` into players.
//! - [`proof`] cuts a huge solve into jobs that any machine can run.
//! - [`sitting`] keeps a game between a person and a player, with hints and puzzles.
//! - [`study`] chooses games from a file, and finds statistics and puzzles in them.
//! - [`train`] learns evaluators from self-play.
//!
//! The players and books are those of `reversi-search`, and the evaluators those of `reversi-eval`.
//! A program that only plays or solves does not need this crate. Each module starts with an example.

mod accuracy;
pub mod arena;
pub mod book;
pub mod engine;
pub mod evolve;
pub mod input;
mod output_file;
pub mod players;
pub mod proof;
mod random_play;
mod seed;
mod shard;
pub mod sitting;
pub mod study;
pub mod train;
mod workers;

pub use accuracy::Accuracy;
pub use output_file::OutputFile;
pub use shard::{Shard, ShardError};
