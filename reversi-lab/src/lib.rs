//! Experiments with Reversi (Othello) players: whatever needs both search and evaluation.

#[allow(dead_code, reason = "nothing draws random numbers yet")]
mod seed;
mod shard;

pub use shard::{Shard, ShardError};
