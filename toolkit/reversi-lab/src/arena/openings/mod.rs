//! The positions that games start from.

mod random;

use std::fmt;

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

use reversi_core::{
    Board, Evaluator, Game, Rules,
    sized::{self, Size},
};
use reversi_search::SetupError;

pub use self::random::{BalancedOpenings, random_openings};

/// Openings for an [`Arena`](super::Arena), which print as a description for its [header](super::Header::with_conditions).
///
/// The description is the same for all shards of a match, wherever each keeps its files.
pub struct Openings<B: Rules = Board> {
    games: Box<dyn Iterator<Item = Game<B>> + Send>,
    description: String,
}

impl Openings {
    /// [`BalancedOpenings`] of so many moves.
    ///
    /// # Errors
    ///
    /// If there is no memory for a small table.
    pub fn balanced(
        judge: impl Evaluator + 'static,
        moves: u32,
        seed: u64,
    ) -> Result<Openings, SetupError> {
        let games = Box::new(BalancedOpenings::new(judge, seed)?.with_moves(moves));
        Ok(Openings { games, description: format!("balanced openings of {moves} moves") })
    }

    /// The same openings, for code that treats all boards alike.
    pub fn into_sized(self) -> Openings<sized::Board> {
        let games = Box::new(self.games.map(|game| game.to_sized()));
        Openings { games, description: self.description }
    }
}

impl Openings<sized::Board> {
    /// [`random_openings`] of so many moves, on a board of this size.
    pub fn random(size: Size, moves: u32, seed: u64) -> Openings<sized::Board> {
        let games = Box::new(random_openings(sized::Position::start_sized(size), moves, seed));
        Openings { games, description: format!("random openings of {moves} moves at size {size}") }
    }
}

impl<B: Rules> Openings<B> {
    /// These games in a seeded random order, so that a short match samples a sorted list fairly.
    pub fn given(mut games: Vec<Game<B>>, seed: u64) -> Openings<B> {
        let size = games.first().map_or(Size::STANDARD, |game| game.board().size());
        let description = format!("{} given openings at size {size}", games.len());
        games.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
        Openings { games: Box::new(games.into_iter()), description }
    }
}

impl<B: Rules> Iterator for Openings<B> {
    type Item = Game<B>;

    fn next(&mut self) -> Option<Game<B>> {
        self.games.next()
    }
}

impl<B: Rules> fmt::Display for Openings<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.description)
    }
}

impl<B: Rules> fmt::Debug for Openings<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Openings").field(&self.description).finish()
    }
}
