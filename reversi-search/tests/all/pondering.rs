//! Thinking on the opponent's time, and the limits that a program sets around its players.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use reversi_core::{Board, Game, Move};
use reversi_search::{
    Cancel, Limits, Searcher, StopReason,
    player::{Player, SearchPlayer, Turn},
};

use crate::support::{FULL_WIDTH, Rough, small_table};

fn searcher() -> Searcher<Rough> {
    Searcher::with_options(FULL_WIDTH, &small_table()).unwrap()
}

#[test]
fn pondering_answers_a_hit_and_does_no_harm_at_a_miss() {
    let limits = Limits::default().with_depth(5);
    for is_hit in [true, false] {
        let mut player = SearchPlayer::new(searcher(), limits.clone());
        let mut game: Game = "f5d6c3d3".parse().unwrap();
        game.play(player.choose(&Turn::new(&game).unwrap()).unwrap()).unwrap();
        let expected = player.last_report().unwrap().line()[1];
        player.ponder(&game, &Cancel::new());
        let reply = game.board().legal_moves().find(|&reply| (reply == expected) == is_hit);
        game.play(reply.unwrap()).unwrap();

        // A cancelled search stops at depth 1, so more than that can only come from the pondering.
        let cancel = Cancel::new();
        cancel.cancel();
        let square = player.choose(&Turn::new(&game).unwrap().with_cancel(cancel)).unwrap();
        let report = player.last_report().unwrap();
        assert_eq!(report.best_move(), Some(Move::Place(square)));
        let depth = if is_hit { 5 } else { 1 };
        let fresh = searcher().search(game.board(), &Limits::default().with_depth(depth));
        assert_eq!(report.depth(), depth);
        assert!(!is_hit || report.score() == fresh.score());
    }
}

#[test]
fn a_search_goes_on_from_pondering_that_was_cut_off() {
    let mut player = SearchPlayer::new(searcher(), Limits::default().with_nodes(100_000));
    let mut game: Game = "f5d6c3d3".parse().unwrap();
    game.play(player.choose(&Turn::new(&game).unwrap()).unwrap()).unwrap();
    let first = player.last_report().unwrap().clone();
    player.ponder(&game, &Cancel::new());
    game.play(first.line()[1]).unwrap();

    let cancel = Cancel::new();
    cancel.cancel();
    player.choose(&Turn::new(&game).unwrap().with_cancel(cancel)).unwrap();
    let report = player.last_report().unwrap();
    assert!(report.depth() > 4);
    assert_eq!((report.nodes(), report.stop_reason()), (0, Some(StopReason::Cancelled)));
}

#[test]
fn pondering_ends_when_it_is_cancelled_or_the_game_is_over() {
    let (mut player, cancel) = (SearchPlayer::new(searcher(), Limits::default()), Cancel::new());
    player.ponder(&"e6f4e3f6g5d6e7f5c5".parse().unwrap(), &cancel);
    cancel.cancel();
    player.ponder(&Game::new(), &cancel);
    assert!(player.last_report().is_none());
}

#[test]
fn a_stop_test_ends_a_search_with_a_move() {
    let calls = AtomicU32::new(0);
    let limits = Limits::default().with_stop_test(move || calls.fetch_add(1, Relaxed) >= 20);
    let report = searcher().search(Board::START, &limits);
    assert_eq!(report.stop_reason(), Some(StopReason::Test));
    assert!(report.depth() > 3 && report.best_move().is_some());
}

#[test]
fn a_fallback_time_yields_to_any_other_limit() {
    let limits = Limits::default().with_fallback_time(Duration::ZERO);
    let reason = |limits: Limits| searcher().search(Board::START, &limits).stop_reason();
    assert_eq!(reason(limits.clone()), Some(StopReason::Time));
    assert_eq!(reason(limits.clone().with_depth(4)), None);
    assert_eq!(reason(limits.with_nodes(1000)), Some(StopReason::Nodes));
}
