use std::collections::HashSet;

use reversi_core::{Game, Score};
use reversi_eval::Linear;
use reversi_lab::arena::{BalancedOpenings, shuffled};
use reversi_search::reference;

fn openings(seed: u64) -> BalancedOpenings<Linear> {
    BalancedOpenings::new(Linear::classic(), seed).unwrap().with_depth(3)
}

#[test]
fn openings_are_balanced_distinct_and_follow_the_seed() {
    let games = Vec::from_iter(openings(1).with_moves(5).take(50));
    let boards = HashSet::<_>::from_iter(games.iter().map(|g| g.position().board().canonical().0));
    assert_eq!(boards.len(), 50);
    for game in &games {
        let score = reference::alpha_beta(&Linear::classic(), game.board(), 3).score();
        assert!(game.moves().len() == 5 && score.discs().abs() <= 2.0, "{game}: {score}");
    }
    assert!(openings(1).with_moves(5).take(50).eq(games.clone()));
    assert!(openings(2).with_moves(5).take(50).ne(games));
}

#[test]
fn the_supply_ends_when_nothing_new_is_left() {
    assert_eq!(Vec::from_iter(openings(1).with_moves(0)), [Game::new()]);
    // The diagonal, perpendicular and parallel openings.
    assert_eq!(openings(1).with_moves(2).with_margin(Score::MAX).count(), 3);
    assert_eq!(openings(1).with_moves(u32::MAX).count(), 0);
}

#[test]
fn shuffling_keeps_every_opening() {
    let games = Vec::from_iter(openings(1).take(20));
    let mixed = shuffled(games.clone(), 1);
    assert_ne!(mixed, games);
    assert_eq!(HashSet::<_>::from_iter(mixed), HashSet::from_iter(games));
}
