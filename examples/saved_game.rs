//! A game that is saved as JSON with its clocks and resumed, while the engine ponders.

use std::{
    error::Error,
    thread,
    time::{Duration, Instant},
};

use reversi_core::{Color, Game};
use reversi_eval::Network;
use reversi_search::{
    Cancel, Clock, Level, Searcher,
    player::{Gain, Player, SearchPlayer, Turn},
};

#[derive(serde::Serialize, serde::Deserialize)]
struct Saved {
    game: Game,
    clocks: [Clock; 2],
    level: Level,
}

/// Plays on until so few squares are empty. The engine has Black, and `Gain` stands in for a person.
fn resume(json: &str, empties: u32) -> Result<String, Box<dyn Error>> {
    let Saved { mut game, mut clocks, level } = serde_json::from_str(json)?;
    let mut engine = SearchPlayer::new(Searcher::new(Network::bundled())?, level.into());
    while game.board().empties().count() > empties {
        let Some(turn) = Turn::next_in(&mut game) else { break };
        let (color, start, moved) = (turn.game().position().turn(), Instant::now(), Cancel::new());
        let clock = &mut clocks[color as usize];
        let turn = turn.with_clock(clock.clone());
        let square = match color {
            Color::Black => engine.choose(&turn)?,
            Color::White => thread::scope(|scope| {
                scope.spawn(|| engine.ponder(turn.game(), &moved));
                let choice = Gain::new(8).choose(&turn);
                moved.cancel();
                choice
            })?,
        };
        *clock = clock.after_move(start.elapsed()).ok_or("the flag has fallen")?;
        game.play(square)?;
    }
    println!("{}\n{}", game.diagram(), serde_json::to_string(&engine.last_report())?);
    Ok(serde_json::to_string(&Saved { game, clocks, level })?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let clock = Clock::new(Duration::from_secs(60)).with_increment(Duration::from_secs(1));
    let new = Saved { game: Game::new(), clocks: [clock.clone(), clock], level: Level::new(8)? };
    let adjourned = resume(&serde_json::to_string(&new)?, 30)?;
    println!("{adjourned}");
    println!("{}", resume(&adjourned, 0)?);
    Ok(())
}
