//! The search for other sizes, against minimax and against the standard board.

use std::time::Duration;

use proptest::prelude::*;
use reversi_core::{
    DiscDiff, Evaluator, Game, Rules, Score, SquareSet, evaluator,
    sized::{self, Board, Size, Square},
};
use reversi_search::{
    Bound, Cancel, Goal, Limits, Report, Solver, StopReason,
    player::{AnySize, Bonuses, Gain, Player, Turn},
    reference::{alpha_beta, minimax},
    sized::Searcher,
};

use crate::support::{assert_fits_window, played_board, seeded, small_table, smallest_table};

fn start(side: usize) -> Board {
    Board::start(Size::new(side).unwrap())
}

fn rough() -> impl Evaluator<Board> {
    evaluator::from_fn(|board: &Board| {
        let worth = |side: Board| {
            0.7 * f64::from(side.legal_squares().count()) + 0.13 * f64::from(side.mover().count())
        };
        Score::from_discs(worth(*board) - worth(board.swapped()))
    })
}

/// A board from a random game of one of these sizes, with at most so many empty squares.
fn board_of(
    sides: &'static [usize],
    empties: std::ops::Range<u32>,
) -> impl Strategy<Value = Board> {
    let choices = prop::collection::vec(any::<usize>(), 300);
    (prop::sample::select(sides), empties, choices).prop_map(|(side, empties, choices)| {
        choices.into_iter().fold(start(side), |board, choice| {
            let steps = Vec::from_iter(board.steps().filter(|_| board.empties().count() > empties));
            steps.get(choice % steps.len().max(1)).map_or(board, |step| *step.after())
        })
    })
}

fn end_of_line(board: Board, report: &Report<Square>) -> Score {
    let end = report.line().iter().fold(board, |board, &played| board.play(played).unwrap());
    assert!(end.is_over());
    let turned = report.line().len() % 2 == 1;
    if turned { -end.final_score() } else { end.final_score() }.into()
}

#[test]
fn the_4x4_game_is_solved_as_by_brute_force() {
    let truth = minimax(&rough(), start(4), 12);
    let report = Searcher::new(rough()).unwrap().solve(start(4));
    assert!(report.is_exact());
    assert_eq!((report.score(), end_of_line(start(4), &report)), (truth.score(), truth.score()));
    assert_eq!(truth.score().discs(), -10.0);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_search_has_the_value_of_minimax(board in board_of(&[4, 6, 10, 16], 0..200), depth in 1..4u32) {
        let mut searcher = Searcher::with_options(rough(), &small_table()).unwrap();
        for depth in [depth + 1, depth] {
            let report = searcher.search(board, &Limits::default().with_depth(depth));
            prop_assert_eq!(report.score(), alpha_beta(&rough(), board, depth).score());
        }
    }

    #[test]
    fn every_move_is_solved_right(board in board_of(&[4, 6, 8, 12], 1..10), tiny in any::<bool>()) {
        let options = if tiny { smallest_table() } else { small_table() };
        let mut searcher = Searcher::with_options(rough(), &options).unwrap();
        let solve = |searcher: &mut Searcher<_>, goal| searcher.solve_with(board, goal, &Limits::default());
        let outcome = solve(&mut searcher, Goal::default().with_outcome_only(true));
        let report = solve(&mut searcher, Goal::default().with_all_moves(true));

        prop_assert_eq!(report.moves().len(), board.legal_moves().count());
        for scored in report.moves() {
            let after = board.play(scored.played()).unwrap();
            prop_assert_eq!(scored.score(), -alpha_beta(&rough(), after, 10).score());
        }
        prop_assert_eq!(end_of_line(board, &report), report.score());
        prop_assert_eq!(outcome.score().cmp(&Score::ZERO), report.score().cmp(&Score::ZERO));
        prop_assert_eq!(outcome.bound() == Bound::Exact, report.score() == Score::ZERO);
    }

    #[test]
    fn at_size_8_both_solvers_agree(board in played_board(12..=16)) {
        let report = Searcher::with_options(rough(), &small_table()).unwrap().solve(board.into());
        let truth = Solver::with_options(&small_table()).unwrap().solve(board);
        prop_assert_eq!(report.exact_score(), truth.exact_score());
        prop_assert_eq!(end_of_line(board.into(), &report), truth.score());
    }

    #[test]
    fn at_size_8_both_gain_players_agree(board in played_board(1..=58), depth in 1..5u32) {
        let game = Game::from_position(reversi_core::Position::new(board, reversi_core::Color::Black));
        let sized_game = sized::Game::from_position(game.position().to_sized());
        let bonuses = Bonuses::default().with_corner(7).with_near_corner(-3).with_edge(2);
        let mut standard = Gain::new(depth).with_bonuses(bonuses);
        let mut sized = AnySize(standard.clone());
        let choice = Turn::new(&game).map(|turn| standard.choose(&turn).unwrap().into());
        prop_assert_eq!(Turn::new(&sized_game).map(|turn| sized.choose(&turn).unwrap()), choice);
    }
}

#[test]
fn a_stopped_search_has_a_move_and_no_proof() {
    let cancel = Cancel::new();
    cancel.cancel();
    let cases = [
        (Limits::default().with_cancel(cancel), StopReason::Cancelled),
        (Limits::default().with_nodes(5000), StopReason::Nodes),
        (Limits::default().with_time(Duration::ZERO), StopReason::Time),
    ];
    for (limits, reason) in cases {
        let report = Searcher::new(rough()).unwrap().search(start(6), &limits);
        assert_eq!((report.stop_reason(), report.is_exact()), (Some(reason), false));
        assert!(start(6).play(report.best_move().unwrap()).is_ok());
    }
}

#[test]
fn a_window_gives_a_bound_on_a_small_board_too() {
    let mut solver = Searcher::with_options(rough(), &small_table()).unwrap();
    for (alpha, beta) in [(-11, -10), (-10, -9), (-12, -8), (-40, -30), (30, 40), (0, 1)] {
        let limits = Limits::default().with_window(DiscDiff::new(alpha), DiscDiff::new(beta));
        let report = solver.solve_with(start(4), Goal::default(), &limits);
        assert_fits_window(report.score(), report.bound(), -10, alpha..beta);
    }
}
