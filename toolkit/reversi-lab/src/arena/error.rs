use std::io;

use reversi_search::player::PlayerError;

use super::Arena;
use crate::ThreadError;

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
    #[error(transparent)]
    Threads(#[from] ThreadError),
    /// The caller's handler of finished games failed.
    #[error(transparent)]
    Handler(io::Error),
}
