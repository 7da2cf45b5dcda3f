//! Experiments with Reversi (Othello) players: whatever needs both search and evaluation.
//!
//! - [`arena`] plays matches and says who is stronger.

pub mod arena;
mod seed;
mod shard;

pub use shard::{Shard, ShardError};
