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

use std::time::{Duration, UNIX_EPOCH};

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

/// Old GGF files give a Unix time for a date.
fn readable_date(date: &str) -> String {
    let seconds = date.parse::<u32>().ok().filter(|_| date.len() > 8);
    let moment = seconds.map(|seconds| UNIX_EPOCH + Duration::from_secs(seconds.into()));
    moment.map_or(date.into(), |moment| humantime::format_rfc3339_seconds(moment).to_string())
}
