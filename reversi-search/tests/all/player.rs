//! The built-in players against plain statements of what they should do.

use std::{collections::BTreeMap, time::Duration};

use proptest::prelude::*;
use reversi_core::{Board, Color, Evaluator, Game, Position, Score, Square};
use reversi_search::{
    Cancel, Clock, Limits, Searcher, Selectivity,
    player::{Bonuses, Gain, Greedy, NewGame, Player, PlayerError, Random, SearchPlayer, Turn},
    reference,
};

use crate::support::{from_fn, played_board, seeded, strewn_board};

fn game_at(board: Board) -> Game {
    Game::from_position(Position::new(board, Color::Black))
}

fn choice(mut player: impl Player, game: &Game, seed: u64) -> Square {
    player.start_game(&NewGame::default().with_seed(seed)).unwrap();
    player.choose(&Turn::new(game).unwrap()).unwrap()
}

/// Gain by its definition, with no pruning.
fn gain_of(board: Board, square: Square, depth: u32, bonuses: [i16; 3]) -> i32 {
    let flips = board.flips(square).count() as i32;
    if depth == 1 {
        let from_rim = |line: usize| line.min(7 - line);
        return flips
            + i32::from(match (from_rim(square.column()), from_rim(square.row())) {
                (0, 0) => bonuses[0],
                (0..=1, 0..=1) => bonuses[1],
                (0, _) | (_, 0) => bonuses[2],
                _ => 0,
            });
    }
    let best = |board: Board| {
        board.legal_squares().into_iter().map(|next| gain_of(board, next, depth - 1, bonuses)).max()
    };
    let after = board.play(square).unwrap();
    flips + best(after).map(|gain| -gain).or_else(|| best(after.swapped())).unwrap_or(0)
}

fn check_gain(board: Board, depth: u32, bonuses: [i16; 3]) {
    let gains = BTreeMap::from_iter(
        board.legal_squares().into_iter().map(|at| (at, gain_of(board, at, depth, bonuses))),
    );
    let [corner, near, edge] = bonuses;
    let bonuses = Bonuses::default().with_corner(corner).with_near_corner(near).with_edge(edge);
    if let Some(&best) = gains.values().max() {
        let chosen = choice(Gain::new(depth).with_bonuses(bonuses), &game_at(board), 7);
        assert_eq!(gains[&chosen], best);
    }
}

fn any_bonuses() -> impl Strategy<Value = [i16; 3]> {
    prop_oneof![Just([0; 3]), Just([10, -5, 2]), any::<[i16; 3]>()]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn gain_is_highest_in_the_middle_game(
        board in played_board(15..=55), depth in 1..=5u32, bonuses in any_bonuses()
    ) {
        check_gain(board, depth, bonuses);
    }

    #[test]
    fn gain_is_highest_among_passes_and_endings(
        board in strewn_board(1..=9), depth in 1..=11u32, bonuses in any_bonuses()
    ) {
        check_gain(board, depth, bonuses);
    }

    #[test]
    fn greedy_leaves_itself_the_most_discs(board in played_board(1..=60)) {
        let discs = |square: Square| board.play(square).unwrap().opponent().count();
        if let Some(most) = board.legal_squares().into_iter().map(discs).max() {
            prop_assert_eq!(discs(choice(Greedy::default(), &game_at(board), 1)), most);
        }
    }

    #[test]
    fn the_engine_plays_a_move_that_minimax_would(board in played_board(20..=50)) {
        prop_assume!(board.legal_squares().any());
        let discs = from_fn(|board: &Board| {
            Score::from_discs(f64::from(board.mover().count()) - f64::from(board.opponent().count()))
        });
        let limits = Limits::default().with_depth(3).with_selectivity(Selectivity::OFF);
        let player = SearchPlayer::new(Searcher::new(from_fn(|board| discs.score(board))).unwrap(), limits);
        let after = board.play(choice(player, &game_at(board), 0)).unwrap();
        let score = |board, depth| reference::minimax(&discs, board, depth).score();
        prop_assert_eq!(-score(after, 2), score(board, 3));
    }
}

#[test]
fn equal_moves_are_equally_likely_and_follow_the_seed() {
    // By symmetry, the four first moves are equal at any depth.
    let players: [Box<dyn Player>; 3] =
        [Box::new(Random::default()), Box::new(Greedy::default()), Box::new(Gain::new(5))];
    for mut player in players {
        let mut counts = BTreeMap::new();
        for seed in 0..1000 {
            let chosen = choice(&mut player, &Game::new(), seed);
            assert_eq!(choice(&mut player, &Game::new(), seed), chosen);
            *counts.entry(chosen).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 4);
        assert!(counts.values().all(|count| (200..300).contains(count)), "{counts:?}");
    }
}

#[test]
fn there_is_no_turn_without_a_square() {
    for transcript in ["e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8", "e6f4e3f6g5d6e7f5c5"] {
        assert!(Turn::new(&transcript.parse::<Game>().unwrap()).is_none());
    }
}

#[test]
fn a_game_runs_through_its_passes_to_the_end() {
    let mut passes = 0;
    for seed in 0..20 {
        let (mut player, mut game) = (Random::new(seed), Game::new());
        while let Some(turn) = Turn::next_in(&mut game) {
            let square = player.choose(&turn).unwrap();
            game.play(square).unwrap();
        }
        assert!(game.board().is_over() && game.moves().last().unwrap().square().is_some());
        passes += game.moves().filter(|played| played.square().is_none()).count();
    }
    assert!(passes > 0);
}

#[test]
fn endless_searches_heed_the_turn() {
    let (game, cancel) = (Game::new(), Cancel::new());
    cancel.cancel();
    let cancelled = Turn::new(&game).unwrap().with_cancel(cancel);
    assert!(matches!(Gain::new(u32::MAX).choose(&cancelled), Err(PlayerError::Cancelled)));

    let searcher = Searcher::new(from_fn(|_: &Board| Score::ZERO)).unwrap();
    let mut engine = SearchPlayer::new(searcher, Limits::default());
    let hurried = Turn::new(&game).unwrap().with_clock(Clock::new(Duration::ZERO));
    for turn in [cancelled, hurried] {
        assert!(turn.squares().contains(&engine.choose(&turn).unwrap()));
    }
}
