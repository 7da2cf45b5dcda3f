//! The protocols by which Reversi (Othello) engines talk to GUIs and to each other.
//!
//! - [`gtp`] serves any player over the Go Text Protocol, and makes a player of any program that speaks it.
//! - [`nboard`] puts a searcher into the NBoard GUI.

pub mod gtp;
pub mod nboard;

/// A server refuses a longer command.
const MAX_LINE_BYTES: u64 = 1 << 16;
