//! Matches and round robins between [`Player`](reversi_search::player::Player)s.
//!
//! An [`Arena`] has every two [`Entrant`]s play each opening with both
//! colours, and sums the games up in [`Results`]. A [`BatchMatch`] is for a policy that moves in
//! many games at once.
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

mod batch_match;
mod entrant;
mod error;
mod openings;
mod record;
pub(crate) mod referee;
mod results;
mod runner;
mod saved;
mod schedule;
mod scoreboard;
mod sprt;
mod statistics;
mod tally;

pub use batch_match::BatchMatch;
pub use entrant::Entrant;
pub use error::ArenaError;
pub use openings::{BalancedOpenings, Openings, random_openings};
pub use record::{Forfeit, ForfeitKind, GameRecord, Thinking};
pub use results::Results;
use reversi_core::{Board, Rules};
use reversi_search::{Cancel, Clock};
pub use saved::{GameWriter, Header, MergeError, Merger};
pub use sprt::{Sprt, SprtError, Verdict};
pub use statistics::{Elo, Pairs};
pub use tally::Tally;

use crate::Shard;

/// A match between two entrants, or a round robin among more.
///
/// For players that heed no time, the seed and the openings decide every game,
/// whatever the threads and the shard.
#[derive(Clone, Debug)]
pub struct Arena<B: Rules = Board> {
    entrants: Vec<Entrant<B>>,
    rounds: u64,
    seed: u64,
    threads: usize,
    shard: Shard,
    clock: Option<Clock>,
    sprt: Option<Sprt>,
    cancel: Cancel,
}

impl Arena {
    /// The most entrants of one round robin.
    pub const MAX_ENTRANTS: usize = 256;

    fn check_entrants(entrants: usize) -> Result<(), ArenaError> {
        match entrants {
            2..=Arena::MAX_ENTRANTS => Ok(()),
            _ => Err(ArenaError::EntrantCount { entrants }),
        }
    }
}

impl<B: Rules> Arena<B> {
    /// An arena for these entrants. Results refer to them by their index here.
    ///
    /// # Errors
    ///
    /// If there are fewer than two, or more than [`Arena::MAX_ENTRANTS`].
    pub fn new(entrants: impl IntoIterator<Item = Entrant<B>>) -> Result<Arena<B>, ArenaError> {
        let entrants = Vec::from_iter(entrants);
        Arena::check_entrants(entrants.len())?;
        Ok(Arena {
            entrants,
            rounds: 50,
            seed: 0,
            threads: 1,
            shard: Shard::default(),
            clock: None,
            sprt: None,
            cancel: Cancel::new(),
        })
    }

    /// Every two entrants play this many openings, 50 by default, with both colours.
    #[must_use]
    pub fn with_pairs(self, pairs: u32) -> Arena<B> {
        Arena { rounds: pairs.into(), ..self }
    }

    /// Seeds the players' random choices, with 0 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Arena<B> {
        Arena { seed, ..self }
    }

    /// Plays this many games at once, at least and by default one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Arena<B> {
        Arena { threads: threads.max(1), ..self }
    }

    /// Plays only this shard's openings. A [`Merger`] joins the saved games.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Arena<B> {
        Arena { shard, ..self }
    }

    /// Gives each side this clock for a game. A player that overruns it forfeits.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Arena<B> {
        Arena { clock: Some(clock), ..self }
    }

    /// Ends an unsharded match of two as soon as this test has a verdict on the first entrant.
    #[must_use]
    pub fn with_sprt(self, sprt: Sprt) -> Arena<B> {
        Arena { sprt: Some(sprt), ..self }
    }

    /// Ends the match when this handle is cancelled, with the games that are finished by then.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Arena<B> {
        Arena { cancel, ..self }
    }

    /// The number of games in this shard.
    pub fn games(&self) -> u64 {
        self.shard.size_of(self.rounds) * schedule::games_per_round(self.entrants.len())
    }

    /// What heads a file of this arena's games.
    pub fn header(&self) -> Header {
        let seconds =
            |clock: &Clock| [clock.remaining(), clock.increment()].map(|t| t.as_secs_f64());
        Header {
            players: self.names(),
            seed: self.seed,
            games: self.rounds * schedule::games_per_round(self.entrants.len()),
            clock: self.clock.as_ref().map(seconds),
            conditions: String::new(),
        }
    }

    fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.name().into()).collect()
    }
}
