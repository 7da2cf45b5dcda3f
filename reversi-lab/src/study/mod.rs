//! Learning from a file of games.
//!
//! - A [`Selection`] chooses games, and a [`Listing`] is one of them as a row of a table.
//! - A [`Scorecard`] sums up each player's results and losses.
//! - An [`Explorer`] tells what people played in a position.
//! - A [`Puzzle`] is a chance that a player missed, and a [`Quiz`] judges another attempt at it.
//!
//! ```
//! use reversi_core::{Game, record::Tags};
//! use reversi_lab::study::Explorer;
//!
//! let mut explorer = Explorer::new("f5".parse::<Game>()?.position());
//! for transcript in ["f5d6c3", "c4e3", "f5f6"] {
//!     explorer.add(&transcript.parse::<Game>()?, &Tags::default());
//! }
//! let favourite = &explorer.choices()[0];
//! assert_eq!((favourite.square.to_string().as_str(), favourite.results.games), ("d6", 2));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod explorer;
mod listing;
mod puzzle;
mod quiz;
mod results;
mod scorecard;
mod selection;

pub use explorer::{Choice, Explorer};
pub use listing::Listing;
pub use puzzle::Puzzle;
pub use quiz::{Quiz, QuizError, Verdict};
pub use results::Results;
pub use scorecard::{Performance, Scorecard};
pub use selection::{Selection, SelectionError};

/// A name from a file must not act on the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
