//! A book as games.

use reversi_core::{Board, Game, Position};
use rustc_hash::FxHashSet;

use super::Book;

impl Book {
    /// Games that between them pass through every position which the book reaches from `start`, the best first.
    /// A game ends where it would only repeat the others, or leave the book.
    pub fn lines(&self, start: Position) -> impl Iterator<Item = Game> {
        let (mut game, mut seen) = (Game::from_position(start), FxHashSet::default());
        std::iter::from_fn(move || {
            while !self.step_to_unseen(&mut game, &mut seen) {
                game.undo()?;
            }
            while self.step_to_unseen(&mut game, &mut seen) {}
            Some(game.clone())
        })
    }

    fn step_to_unseen(&self, game: &mut Game, seen: &mut FxHashSet<Board>) -> bool {
        let board = game.board();
        let board = if board.must_pass() { board.swapped() } else { board };
        let mut links = self.moves(board).into_iter().filter(|choice| !choice.leaves_book);
        let unseen = links.find(|link| {
            board.play(link.square).ok().and_then(Book::key).is_some_and(|key| seen.insert(key))
        });
        unseen.is_some_and(|link| game.play_inferring_pass(link.square).is_ok())
    }
}
