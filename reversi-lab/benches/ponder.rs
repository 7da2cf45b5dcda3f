//! The time to reach a depth after a ponder hit, against the same search without pondering.

use std::time::{Duration, Instant};

use reversi_core::{Game, Move};
use reversi_eval::Network;
use reversi_lab::arena::BalancedOpenings;
use reversi_search::{
    Cancel, Limits, Searcher,
    player::{Player, SearchPlayer, Turn},
};

const DEPTH: u32 = 20;

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

/// The game with the engine's move, and the same with the reply that it expects.
fn play_on(player: &mut impl Player, mut game: Game) -> Option<(Game, Game)> {
    game.play(player.choose(&Turn::new(&game)?).ok()?).ok()?;
    let (reply, mut hit): (Move, _) = (*player.last_report()?.line().get(1)?, game.clone());
    hit.play(reply).ok()?;
    Some((game, hit))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (network, limits) = (Network::bundled(), Limits::default().with_depth(DEPTH));
    let [mut unprepared, mut finished, mut from_table] = [Duration::ZERO; 3];
    for opening in BalancedOpenings::new(network.clone(), 1)?.with_moves(16).take(30) {
        let mut player = SearchPlayer::new(Searcher::new(network.clone())?, limits.clone());
        let Some((game, hit)) = play_on(&mut player, opening.clone()) else { continue };
        let Some(turn) = Turn::new(&hit) else { continue };
        player.ponder(&game, &Cancel::new());
        timed(&mut finished, || player.choose(&turn))?;

        // Without pondering, the table still holds the search for the move before.
        let mut searcher = Searcher::new(network.clone())?;
        searcher.search(opening.board(), &limits);
        timed(&mut unprepared, || searcher.search(hit.board(), &limits));
        // Pondering that was cut off after this depth leaves the table to take the search back there.
        timed(&mut from_table, || searcher.search(hit.board(), &limits));
    }
    println!("depth {DEPTH} without pondering: {unprepared:.2?}");
    for (case, time) in [("had finished", finished), ("was cut off", from_table)] {
        let share = time.div_duration_f64(unprepared);
        println!("after pondering that {case}: {time:.2?}, or {share:.3} of that");
    }
    Ok(())
}
