use std::collections::HashSet;

use reversi_core::{Game, Position};
use reversi_eval::AnyEvaluator;
use reversi_lab::arena::{BalancedOpenings, Openings, random_openings};
use reversi_search::reference;

use crate::support::classic;

fn openings(seed: u64) -> BalancedOpenings<AnyEvaluator> {
    BalancedOpenings::new(classic(), seed).unwrap().with_depth(3)
}

#[test]
fn openings_are_balanced_distinct_and_follow_the_seed() {
    let games = Vec::from_iter(openings(1).with_moves(5).take(50));
    let boards = HashSet::<_>::from_iter(games.iter().map(|g| g.position().board().canonical().0));
    assert_eq!(boards.len(), 50);
    for game in &games {
        let score = reference::alpha_beta(&classic(), game.board(), 3).score();
        assert!(game.moves().len() == 5 && score.discs().abs() <= 2.0, "{game}: {score}");
    }
    assert!(openings(1).with_moves(5).take(50).eq(games.clone()));
    assert!(openings(2).with_moves(5).take(50).ne(games));
}

#[test]
fn the_openings_end_when_nothing_new_is_left() {
    assert_eq!(Vec::from_iter(openings(1).with_moves(0)), [Game::new()]);
    // The diagonal, perpendicular and parallel openings.
    assert_eq!(random_openings(Position::START, 2, 1).count(), 3);
    assert_eq!(openings(1).with_moves(u32::MAX).count(), 0);
}

#[test]
fn shuffling_keeps_every_opening() {
    let games = Vec::from_iter(openings(1).take(20));
    let mixed = Vec::from_iter(Openings::given(games.clone(), 1));
    assert_ne!(mixed, games);
    assert_eq!(HashSet::<_>::from_iter(mixed), HashSet::from_iter(games));
}
