use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use reversi_core::Square;

use super::{NewGame, Player, PlayerError, Turn};

/// Plays any legal square, each as likely as the others.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Default for Random {
    fn default() -> Random {
        Random(Pcg64Mcg::seed_from_u64(0))
    }
}

impl Player for Random {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.0 = Pcg64Mcg::seed_from_u64(game.seed());
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        Ok(turn.squares()[self.0.random_range(0..turn.squares().len())])
    }
}
