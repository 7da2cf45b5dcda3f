//! Whole matches, checked against their own game records.

mod batches;
mod external;
mod faults;
mod openings;
mod playing;
mod saved;

use reversi_core::Game;
use reversi_lab::arena::{Arena, BalancedOpenings, Entrant, GameRecord, Results};
use reversi_search::{
    Limits, Options, Searcher,
    player::{Gain, Random, SearchPlayer},
};

use crate::support::classic;

fn random() -> Entrant {
    Entrant::new("random", || Ok(Random::default()))
}

fn gain() -> Entrant {
    Entrant::new("gain", || Ok(Gain::new(3)))
}

/// Limited by nodes, so that anything left in its table would change its moves.
fn engine() -> Entrant {
    Entrant::new("engine", || {
        let options = Options::default().with_table_megabytes(1);
        let searcher = Searcher::with_options(classic(), &options)?;
        Ok(SearchPlayer::new(searcher, Limits::default().with_nodes(1000)))
    })
}

fn play(arena: &Arena) -> (Vec<GameRecord>, Results) {
    let openings = BalancedOpenings::new(classic(), 1).unwrap().with_depth(2);
    let mut records = Vec::new();
    let results = arena.run_with(openings, |record, _| {
        records.push(record.clone());
        Ok(())
    });
    (records, results.unwrap())
}

fn games(records: &[GameRecord]) -> Vec<(u64, &Game)> {
    records.iter().map(|record| (record.number(), record.game())).collect()
}
