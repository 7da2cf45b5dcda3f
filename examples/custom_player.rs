//! A player of your own in a match against a built-in one.

use std::error::Error;

use reversi_core::{Bitboard, Square};
use reversi_eval::Linear;
use reversi_lab::arena::{Arena, BalancedOpenings, Entrant};
use reversi_search::player::{Gain, Player, PlayerError, Turn};

/// Takes corners, keeps away from them otherwise, and leaves the opponent few replies.
struct Squeezer;

impl Player for Squeezer {
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        let board = turn.board();
        let drawbacks = |&square: &Square| {
            let replies = board.play_unchecked(square, board.flips(square)).legal_squares().count();
            (!Bitboard::CORNERS.contains(square), Bitboard::NEAR_CORNERS.contains(square), replies)
        };
        turn.squares().iter().copied().min_by_key(drawbacks).ok_or(PlayerError::Resigned)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = 1;
    let entrants =
        [Entrant::new("squeezer", || Ok(Squeezer)), Entrant::new("gain", || Ok(Gain::new(2)))];
    let arena = Arena::new(entrants)?.with_pairs(100).with_seed(seed).with_threads(2);
    let tally = arena.run(BalancedOpenings::new(Linear::classic(), seed)?)?.between(0, 1);

    println!("{} won, {} drawn, {} lost", tally.wins(), tally.draws(), tally.losses());
    if let Some(elo) = tally.pairs().elo() {
        println!("Elo {:+.0}, from {:+.0} to {:+.0}", elo.estimate(), elo.low(), elo.high());
    }
    Ok(())
}
