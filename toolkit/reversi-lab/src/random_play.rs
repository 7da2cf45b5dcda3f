//! The random moves that openings are made of, in matches, evolution and training alike.

use rand::{Rng, seq::IteratorRandom};
use reversi_core::{Game, Position, Rules};

/// A game of so many random moves, passes included. It has fewer only if it ends sooner.
pub(crate) fn random_game<B: Rules>(start: Position<B>, moves: u32, rng: &mut impl Rng) -> Game<B> {
    let mut game = Game::from_position(start);
    for _ in 0..moves {
        let Some(played) = game.board().legal_moves().choose(rng) else { break };
        game.play(played).expect("the move is one of the legal ones");
    }
    game
}
