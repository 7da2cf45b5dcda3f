//! Setting a match up.

use std::{io, time::Duration};

use reversi_core::{Board, Rules};
use reversi_search::{Cancel, player::PlayerError};

use super::{Entrant, Header, Sprt, referee::TimeControl, schedule};
use crate::Shard;

/// A match between two entrants, or a round robin among more.
///
/// For players that heed no time, the seed and the openings decide every game,
/// whatever the threads and the shard.
#[derive(Clone, Debug)]
pub struct Arena<B: Rules = Board> {
    pub(super) entrants: Vec<Entrant<B>>,
    pub(super) rounds: u64,
    pub(super) seed: u64,
    pub(super) threads: usize,
    pub(super) shard: Shard,
    pub(super) time_control: Option<TimeControl>,
    pub(super) sprt: Option<Sprt>,
    pub(super) cancel: Cancel,
}

impl Arena {
    /// The most entrants of one round robin.
    pub const MAX_ENTRANTS: usize = 256;

    pub(super) fn check_entrants(entrants: usize) -> Result<(), ArenaError> {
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
            time_control: None,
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

    /// Plays only this shard's openings. A [`Merger`](super::Merger) joins the saved games.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Arena<B> {
        Arena { shard, ..self }
    }

    /// Gives each side `time` for a game and `increment` more after each of its moves.
    /// A player that overruns it forfeits.
    #[must_use]
    pub fn with_clock(self, time: Duration, increment: Duration) -> Arena<B> {
        Arena { time_control: Some(TimeControl { time, increment }), ..self }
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
        let seconds = |TimeControl { time, increment }| [time, increment].map(|t| t.as_secs_f64());
        Header {
            players: self.names(),
            seed: self.seed,
            games: self.rounds * schedule::games_per_round(self.entrants.len()),
            clock: self.time_control.map(seconds),
            conditions: String::new(),
        }
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.name().into()).collect()
    }
}

/// What keeps a match from being played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// Too few or too many entrants.
    #[error("a match takes 2 to {} players, not {entrants}", Arena::MAX_ENTRANTS)]
    #[non_exhaustive]
    EntrantCount {
        /// The number given.
        entrants: usize,
    },
    /// The supply of openings is empty.
    #[error("there is no opening to play")]
    NoOpenings,
    /// An SPRT in a round robin or a shard.
    #[error("an SPRT needs the whole of a match between two players")]
    SprtNeedsWholeMatch,
    /// An entrant's player could not be made.
    #[error("player {name}: {cause}")]
    #[non_exhaustive]
    Player {
        /// The entrant's name.
        name: String,
        /// What went wrong.
        cause: PlayerError,
    },
    /// The system refused the threads.
    #[error("cannot start {threads} threads")]
    #[non_exhaustive]
    Threads {
        /// The number asked for.
        threads: usize,
    },
    /// The caller's handler of finished games failed.
    #[error(transparent)]
    Handler(io::Error),
}
