use reversi_core::Square;
use reversi_eval::Expression;
use reversi_search::player::{Player, PlayerError, Turn};

/// Plays the square after which a tree's value is highest. It looks no further ahead.
#[derive(Clone, Debug)]
pub struct TreePlayer(pub Expression);

impl Player for TreePlayer {
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        Ok(self.0.best_square(turn.board()).expect("a turn has a legal square"))
    }
}
