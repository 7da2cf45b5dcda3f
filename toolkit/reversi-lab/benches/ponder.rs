//! The time to reach a depth after a ponder hit, against the same search without pondering.

use std::{
    thread,
    time::{Duration, Instant},
};

use reversi_core::{Game, Move};
use reversi_eval::Network;
use reversi_lab::arena::BalancedOpenings;
use reversi_search::{
    Cancel, Limits, Searcher,
    player::{Player, SearchPlayer, Turn},
};

const DEPTH: u32 = 20;

/// The game with the engine's move, and the same with the reply that it expects.
fn play_on(player: &mut impl Player, mut game: Game) -> Option<(Game, Game)> {
    game.play(player.choose(&Turn::new(&game)?).ok()?).ok()?;
    let (reply, mut hit): (Move, _) = (*player.last_report()?.line().get(1)?, game.clone());
    hit.play(reply).ok()?;
    Some((game, hit))
}

/// Ponders for at most this long.
fn ponder(player: &mut impl Player, game: &Game, time: Duration) {
    let cancel = Cancel::new();
    thread::scope(|scope| {
        scope.spawn(|| player.ponder(game, &cancel));
        thread::sleep(time);
        cancel.cancel();
    });
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (network, limits) = (Network::bundled(), Limits::default().with_depth(DEPTH));
    // The time for pondering is given as a share of what the search takes without it.
    let shares = [0.0, 0.5, 1.0, 2.0];
    let mut totals = shares.map(|_| Duration::ZERO);
    for opening in BalancedOpenings::new(network.clone(), 1)?.with_moves(16).take(30) {
        let mut unprepared = Duration::ZERO;
        for (share, total) in shares.into_iter().zip(&mut totals) {
            let mut player = SearchPlayer::new(Searcher::new(network.clone())?, limits.clone());
            let Some((game, hit)) = play_on(&mut player, opening.clone()) else { break };
            let Some(turn) = Turn::new(&hit) else { break };
            if share > 0.0 {
                ponder(&mut player, &game, unprepared.mul_f64(share));
            }
            let start = Instant::now();
            player.choose(&turn)?;
            *total += start.elapsed();
            if share == 0.0 {
                unprepared = start.elapsed();
            }
        }
    }
    for (share, time) in shares.into_iter().zip(totals) {
        let left = time.div_duration_f64(totals[0]);
        println!("after pondering for {share} of it, depth {DEPTH} takes {time:.2?}, or {left:.3}");
    }
    Ok(())
}
