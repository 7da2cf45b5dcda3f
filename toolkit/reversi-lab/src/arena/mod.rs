//! Matches and round robins between [`Player`](reversi_search::player::Player)s.
//!
//! An [`Arena`] has every two [`Entrant`]s play each opening with both
//! colours, and sums the games up in [`Results`].
//!
//! ```
//! use reversi_core::Game;
//! use reversi_lab::arena::{Arena, Entrant};
//! use reversi_search::player::{Gain, Random};
//!
//! let arena = Arena::new([
//!     Entrant::new("gain", || Ok(Gain::new(3))),
//!     Entrant::new("random", || Ok(Random::default())),
//! ])?;
//! let results = arena.with_pairs(50).run([Game::new()])?;
//!
//! let tally = results.between(0, 1);
//! assert_eq!(tally.games(), 100);
//! assert!(tally.pairs().elo().is_some_and(|elo| elo.low() > 0.0));
//! println!("{}", results.scoreboard(None));
//! # Ok::<_, reversi_lab::arena::ArenaError>(())
//! ```

mod entrant;
mod gtp;
mod openings;
mod record;
pub(crate) mod referee;
mod results;
mod runner;
mod saved;
mod schedule;
mod scoreboard;
mod settings;
mod sprt;
mod statistics;
mod supply;
mod tally;

pub use entrant::Entrant;
pub use gtp::GtpPlayer;
pub use openings::{BalancedOpenings, random_openings, shuffled};
pub use record::{Forfeit, ForfeitKind, GameRecord, Thinking};
pub use results::Results;
pub use saved::{GameFile, GameWriter, Header, Merger, ReadError};
pub use scoreboard::{Scoreboard, Standing};
pub use settings::{Arena, ArenaError};
pub use sprt::{Sprt, SprtError, Verdict};
pub use statistics::{Elo, Pairs};
pub use supply::Openings;
pub use tally::Tally;
