//! A bot with an opening book and a game clock, against a player that moves at random.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use reversi_core::{Color, Game};
use reversi_eval::Network;
use reversi_search::{
    Clock, Limits, Searcher,
    book::{Book, BookPlayer},
    player::{Player, Random, SearchPlayer, Turn},
};

fn main() -> Result<(), Box<dyn Error>> {
    let engine = SearchPlayer::new(Searcher::new(Network::bundled())?, Limits::default());
    let mut bot = BookPlayer::new(Book::bundled(), engine);
    let mut clock = Clock::new(Duration::from_secs(3)).with_increment(Duration::from_millis(20));

    let (mut opponent, mut game) = (Random::new(1), Game::new());
    while let Some(turn) = Turn::next_in(&mut game) {
        let square = match turn.game().position().turn() {
            Color::Black => {
                let start = Instant::now();
                let square = bot.choose(&turn.with_clock(clock.clone()))?;
                let Some(left) = clock.after_move(start.elapsed()) else {
                    println!("The bot has lost on time.");
                    return Ok(());
                };
                clock = left;
                square
            }
            Color::White => opponent.choose(&turn)?,
        };
        game.play(square)?;
    }

    println!("{game}\n{:?}, with {:.1?} left", game.position().outcome(), clock.remaining());
    Ok(())
}
