//! The preset strengths.

use proptest::prelude::*;
use reversi_core::Board;
use reversi_search::{Certainty, Level, Limits, Report, Searcher, reference};

use crate::support::*;

fn search(level: u8, board: Board) -> Report {
    let limits = Limits::from(Level::new(level).unwrap());
    Searcher::with_options(RECKLESS, &small_table()).unwrap().search(board, &limits)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_middle_levels_are_plain_minimax(board in played_board(30..=60)) {
        prop_assert_eq!(search(6, board).score(), reference::alpha_beta(&RECKLESS, board, 6).score());
    }

    #[test]
    fn even_a_beginner_plays_a_solved_game_perfectly(board in played_board(0..=4)) {
        prop_assert_eq!(search(2, board).exact_score().map(|score| score.get()), Some(brute_force(board)));
    }
}

#[test]
fn a_beginner_often_misses_the_best_move_but_reports_its_true_score() {
    let (mut board, mut misses) = (Board::START, 0);
    while board.empties().count() > 20 && !board.is_over() {
        let report = search(1, board);
        assert_eq!((report.moves().len(), &report), (1, &search(1, board)));
        misses += u32::from(report.score() < reference::minimax(&RECKLESS, board, 1).score());
        board = board.play(report.best_move().unwrap()).unwrap();
        assert_eq!(report.score(), -reference::minimax(&RECKLESS, board, 0).score());
    }
    assert!(misses >= 10);
}

#[test]
fn a_high_level_prunes_to_the_end_before_it_solves() {
    let game = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3";
    let certainty =
        |empties: usize| search(11, board_after(&game[..2 * (60 - empties)])).certainty();
    let expected = [Certainty::Heuristic, Certainty::Selective, Certainty::Proved];
    assert_eq!([22, 21, 20].map(certainty), expected);
}

#[test]
fn levels_run_from_1_to_30() {
    assert_eq!(["1", "30"].map(str::parse), [Ok(Level::MIN), Ok(Level::MAX)]);
    assert!(["0", "31", "-1", "max"].iter().all(|text| text.parse::<Level>().is_err()));
}
