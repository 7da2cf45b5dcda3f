//! The rules of Reversi (Othello): boards, moves, games and their notation.
//!
//! Three layers build on each other. A [`Board`] is two bitboards seen from
//! the side to move, a [`Position`] adds whose turn it is, and a [`Game`] adds
//! history and undo.
//!
//! ```
//! use reversi_core::{Color, Game, Move, Square};
//!
//! let mut game: Game = "f5d6c3".parse()?;
//! assert_eq!(game.position().turn(), Color::White);
//!
//! game.play(Move::Place(Square::D3))?;
//! assert_eq!(game.position().discs(Color::White).count(), 4);
//! assert_eq!(game.to_string(), "f5d6c3d3");
//! println!("{}", game.diagram());
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`Evaluator`] trait lives here too, so that `reversi-eval` can implement
//! it and `reversi-search` can use it without either knowing the other.
//! Files of games are read and written by `reversi-formats`.
//!
//! All of this is for the 8x8 board. [`sized`] has the others. [`batch`] steps many boards at once.
//!
//! # Conventions
//!
//! - a1 is the top left square and bit 0; h8 is bit 63.
//! - Scores are in discs and favour the side to move.
//! - When the game ends, empty squares go to the winner.
//! - A pass is an explicit [`Move`], legal only when forced. Parsers infer it.
//!
//! # Features
//!
//! - `std` (default): picks the [`simd`] kernels at run time. Without it the
//!   crate is `no_std` and picks them from the compile-time target features.
//! - `alloc` (implied by `std`): [`Game`] and [`record`].
//! - `serde`: text forms of the main types, validated on reading.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod batch;
mod bitboard;
mod board;
mod color;
mod diagram;
pub mod evaluator;
#[cfg(feature = "alloc")]
mod game;
mod moves;
pub mod notation;
mod parse;
mod perft;
mod position;
#[cfg(feature = "alloc")]
pub mod record;
mod rules;

mod score;
#[cfg(feature = "serde")]
mod serde_impls;
#[cfg(feature = "alloc")]
mod sheet;
pub mod simd;
pub mod sized;
mod square;
mod stability;
mod step;
mod symmetry;

pub use bitboard::{Bitboard, Squares};
pub use board::{Board, OverlapError};
pub use color::{Color, Outcome};
pub use diagram::Diagram;
pub use evaluator::Evaluator;
#[cfg(feature = "alloc")]
pub use game::Game;
pub use moves::{IllegalMove, IllegalMoveReason, Move};
pub use parse::{ParseError, ParseErrorKind};
pub use perft::{perft, perft_with};
pub use position::Position;
pub use rules::{Rules, SquareSet};
pub use score::{DiscDiff, Score};
#[cfg(feature = "alloc")]
pub use sheet::Sheet;
pub use square::Square;
pub use step::Step;
pub use symmetry::Symmetry;
