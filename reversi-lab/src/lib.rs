//! Experiments with Reversi (Othello) players: whatever needs both search and evaluation.
//!
//! - [`arena`] plays matches and says who is stronger.
//! - [`book`] builds opening books, and has them learn from games.
//! - [`evolve`] breeds players that are formulas.
//! - [`train`] learns evaluators from self-play.

mod accuracy;
pub mod arena;
pub mod book;
pub mod evolve;
mod seed;
mod shard;
pub mod train;
mod workers;

pub use accuracy::Accuracy;
pub use shard::{Shard, ShardError};
