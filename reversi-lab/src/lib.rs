//! Experiments with Reversi (Othello) players: whatever needs both search and evaluation.

pub mod arena;
mod seed;
mod shard;

pub use shard::{Shard, ShardError};
