//! Boards of any even size from 4x4 to 16x16.
//!
//! [`Board`] here is the counterpart of the standard one, with its methods in the trait
//! [`Rules`](crate::Rules). Positions, games and moves are the standard types over it.
//! Columns run from `a` to `p` and rows from 1 to 16.
//!
//! ```
//! use reversi_core::{Rules, sized::{Game, Size, Square}};
//!
//! let mut game = Game::parse_sized(Size::new(12)?, "h7f8")?;
//! game.play("e5".parse::<Square>()?)?;
//! assert_eq!(game.board().empties().into_iter().count(), 137);
//! assert_eq!(game.to_string(), "h7f8e5");
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod board;
mod set;
mod size;
mod square;

pub use board::Board;
pub use set::{Set, Squares};
pub use size::{Size, SizeError};
pub use square::Square;

/// A move on a board of any size.
pub type Move = crate::Move<Square>;
/// A position on a board of any size.
pub type Position = crate::Position<Board>;
/// A game on a board of any size.
#[cfg(feature = "alloc")]
pub type Game = crate::Game<Board>;
