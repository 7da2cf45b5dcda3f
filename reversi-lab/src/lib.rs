//! Experiments with Reversi (Othello) players: whatever needs both search and evaluation.
//!
//! - [`arena`] plays matches and says who is stronger.
//! - [`train`] learns evaluators from self-play.

mod accuracy;
pub mod arena;
mod seed;
mod shard;
pub mod train;

pub use accuracy::Accuracy;
pub use shard::{Shard, ShardError};
