//! Long experiments with Reversi (Othello) players, which can be stopped and resumed.
//!
//! - [`arena`] plays matches and says who is stronger.
//! - [`book`] builds opening books, and has them learn from games.
//! - [`evolve`] breeds players that are formulas.
//! - [`players`] turns names such as `engine:depth=8` into players.
//! - [`proof`] cuts a huge solve into jobs that any machine can run.
//! - [`train`] learns evaluators from self-play.
//!
//! The players and books are those of `reversi-search`, and the evaluators those of `reversi-eval`.
//! A program that only plays or solves does not need this crate. Each module starts with an example.

mod accuracy;
pub mod arena;
pub mod book;
pub mod evolve;
mod lock;
mod output_file;
pub mod players;
pub mod proof;
mod random_play;
mod seed;
mod shard;
mod store;
pub mod train;
mod workers;

pub use accuracy::Accuracy;
pub use output_file::OutputFile;
pub use random_play::playout;
pub use shard::{Shard, ShardError};
pub use store::FileError;
pub use workers::ThreadError;
