//! Saved games: JSON lines, a header and then one line for each game.

mod lines;
mod merger;

use std::io::{self, Write};

use lines::{GameLine, HeaderLine};
pub use merger::{MergeError, Merger};
use reversi_core::Rules;
use serde::Serialize;

use super::GameRecord;

/// What tells one match from another. [`Arena::header`](super::Arena::header) makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub(super) players: Vec<String>,
    pub(super) seed: u64,
    pub(super) games: u64,
    /// The time and the increment, in seconds.
    pub(super) clock: Option<[f64; 2]>,
    pub(super) conditions: String,
}

impl Header {
    /// Describes what the arena cannot see, such as the source of the openings.
    /// Files merge only if they agree on it.
    #[must_use]
    pub fn with_conditions(self, conditions: impl Into<String>) -> Header {
        Header { conditions: conditions.into(), ..self }
    }

    /// The players' names.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The number of games planned, over all shards.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The first thing that keeps two files from being parts of one match.
    fn difference(&self, other: &Header) -> Option<&'static str> {
        let differences = [
            ("players", self.players != other.players),
            ("seed", self.seed != other.seed),
            ("clock", self.clock != other.clock),
            ("conditions", self.conditions != other.conditions),
        ];
        differences.into_iter().find_map(|(field, differs)| differs.then_some(field))
    }
}

/// Saves games in the form that a [`Merger`] reads.
///
/// Each game is flushed, so that a match that is killed keeps them. The header
/// goes out with the first, so that one that never began leaves nothing.
#[derive(Debug)]
pub struct GameWriter<W> {
    destination: W,
    unwritten_header: Option<Header>,
}

impl<W: Write> GameWriter<W> {
    /// A writer for the games of the match with this header.
    pub fn new(destination: W, header: Header) -> GameWriter<W> {
        GameWriter { destination, unwritten_header: Some(header) }
    }

    /// The destination, which has every game so far.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.destination
    }

    /// Saves one game.
    ///
    /// # Errors
    ///
    /// If the destination fails.
    pub fn write(&mut self, record: &GameRecord<impl Rules>) -> io::Result<()> {
        if let Some(header) = self.unwritten_header.take() {
            self.write_line(&HeaderLine::from(header))?;
        }
        self.write_line(&GameLine::from(record))?;
        self.destination.flush()
    }

    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        let mut bytes = serde_json::to_vec(line)?;
        bytes.push(b'\n');
        self.destination.write_all(&bytes)
    }
}
