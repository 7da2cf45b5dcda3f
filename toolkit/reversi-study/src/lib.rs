//! Helping a person learn Reversi (Othello).
//!
//! - [`analysis`] shows where a game was won and lost, and [`picture`] draws that.
//! - [`opening`] knows the names of openings.
//! - [`repertoire`] takes the lines worth learning from a book, and drills them.
//! - [`sitting`] keeps a game between a person and a player, with hints and puzzles.
//! - An [`Engine`] searches and solves for all of these, on a board of any size.
//!
//! The rest is for a file of games, which `reversi-formats` reads:
//!
//! - A [`Selection`] chooses games, and a [`Listing`] is one of them as a row of a table.
//! - A [`Scorecard`] sums up each player's results and losses.
//! - An [`Explorer`] tells what people played in a position.
//! - A [`Puzzle`] is a chance that a player missed, and a [`Quiz`] judges another attempt at it.
//!
//! ```
//! use reversi_core::Game;
//! use reversi_formats::Tags;
//! use reversi_study::Explorer;
//!
//! let mut explorer = Explorer::new("f5".parse::<Game>()?.position());
//! for transcript in ["f5d6c3", "c4e3", "f5f6"] {
//!     explorer.add(&transcript.parse::<Game>()?, &Tags::default());
//! }
//! let favourite = &explorer.choices()[0];
//! assert_eq!((favourite.square.to_string().as_str(), favourite.results.games), ("d6", 2));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

pub mod analysis;
mod engine;
mod explorer;
mod listing;
pub mod opening;
mod outcomes;
pub mod picture;
mod puzzle;
mod quiz;
pub mod repertoire;
mod scorecard;
mod selection;
pub mod sitting;

pub use engine::{Engine, EngineError};
pub use explorer::{Continuation, Explorer};
pub use listing::Listing;
pub use outcomes::Outcomes;
pub use puzzle::Puzzle;
pub use quiz::{Aim, Quiz, QuizError, QuizState};
pub use scorecard::{Performance, Scorecard};
pub use selection::{Selection, SelectionError};
