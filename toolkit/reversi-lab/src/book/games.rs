use std::collections::HashMap;

use reversi_core::{Board, Game};
use reversi_search::book::Book;

/// How often some games reached each position, for [`Author::add`](super::Author::add).
#[derive(Clone, Debug, Default)]
pub struct GameCounts {
    /// The boards are the book's keys.
    pub(super) games: HashMap<Board, u32>,
}

impl GameCounts {
    /// Counts a game's start and the positions after its first so many moves, passes apart.
    pub fn add(&mut self, game: &Game, moves: usize) {
        let mut keys =
            Vec::from_iter(game.positions().filter_map(|position| Book::key(position.board())));
        // The boards before and after a pass have one key.
        keys.dedup();
        for key in keys.into_iter().take(moves.saturating_add(1)) {
            let games = self.games.entry(key).or_default();
            *games = games.saturating_add(1);
        }
    }
}
