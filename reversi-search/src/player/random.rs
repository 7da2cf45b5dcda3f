use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use reversi_core::{Square, sized};

use super::{AnySize, NewGame, Player, PlayerError, Turn};

/// Plays any legal square, each as likely as the others.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// A player with this seed, until [`start_game`](Player::start_game) gives it another.
    pub fn new(seed: u64) -> Random {
        Random(Pcg64Mcg::seed_from_u64(seed))
    }

    fn pick<S: Copy>(&mut self, squares: &[S]) -> S {
        squares[self.0.random_range(0..squares.len())]
    }
}

impl Default for Random {
    fn default() -> Random {
        Random::new(0)
    }
}

impl Player for Random {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        *self = Random::new(game.seed());
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        Ok(self.pick(turn.squares()))
    }
}

impl Player<sized::Board> for AnySize<Random> {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.0.start_game(game)
    }

    fn choose(&mut self, turn: &Turn<'_, sized::Board>) -> Result<sized::Square, PlayerError> {
        Ok(self.0.pick(turn.squares()))
    }
}
