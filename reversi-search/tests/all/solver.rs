//! The solver against brute force and plain alpha-beta.

use proptest::prelude::*;
use reversi_core::{Board, DiscDiff, Move, Position, Square, Symmetry, simd::Simd};
use reversi_search::{
    Bound, Certainty, Goal, Limits, Options, Report, Solver, StopReason, reference,
};

use crate::support::*;

fn solve(board: Board, goal: Goal, options: &Options) -> Report {
    Solver::with_options(options).unwrap().solve_with(board, goal, &Limits::default())
}

fn all_moves() -> Goal {
    Goal::default().with_all_moves(true)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_move_agrees_with_brute_force(board in prop_oneof![played_board(0..=9), strewn_board(0..=8)]) {
        let report = solve(board, all_moves(), &smallest_table());
        prop_assert_eq!(report.exact_score(), Some(DiscDiff::new(brute_force(board))));
        prop_assert_eq!(report.moves().len(), board.legal_moves().count());
        prop_assert!(report.moves().is_sorted_by_key(|scored| -scored.score()));
        for scored in report.moves() {
            prop_assert_eq!(scored.score().to_fixed(1), -brute_force(board.play(scored.played()).unwrap()));
        }
        assert_perfect_lines(board, &report);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn larger_endgames_agree_with_alpha_beta(
        board in prop_oneof![played_board(12..=14), strewn_board(12..=13)],
        symmetry in prop::sample::select(&Symmetry::ALL),
    ) {
        let expected = reference::alpha_beta(&FULL_WIDTH, board, 64);
        prop_assert_eq!(expected.certainty(), Certainty::Proved);
        let board = board.transform(symmetry);
        for options in [smallest_table(), small_table()] {
            let guided = Solver::with_evaluator(RECKLESS, &options).unwrap().solve(board);
            for report in [solve(board, Goal::default(), &options), guided] {
                prop_assert!(report.is_exact());
                prop_assert_eq!(report.score(), expected.score());
                assert_perfect_lines(board, &report);
            }
        }
    }

    #[test]
    fn a_window_gives_the_score_inside_it_and_a_true_bound_outside(
        board in prop_oneof![played_board(0..=15), strewn_board(0..=8)],
        windows in prop::collection::vec((prop_oneof![-6..6, -150..150], -1..6), 8),
    ) {
        let truth = solve(board, Goal::default(), &small_table()).score().to_fixed(1);
        let mut solver = Solver::with_evaluator(RECKLESS, &small_table()).unwrap();
        for (offset, width) in windows {
            let (alpha, beta) = (truth + offset, truth + offset + width);
            let limits = Limits::default().with_window(DiscDiff::new(alpha), DiscDiff::new(beta));
            let report = solver.solve_with(board, Goal::default(), &limits);
            prop_assert_eq!(report.certainty(), Certainty::Proved);
            assert_fits_window(report.score(), report.bound(), truth, alpha..beta.max(alpha + 1));
        }
    }

    #[test]
    fn outcomes_are_true_bounds(board in played_board(0..=14)) {
        let exact = solve(board, all_moves(), &small_table());
        let check = |score: i32, bound: Bound, truth: i32| match truth {
            1.. => assert!(bound == Bound::Lower && 0 < score && score <= truth),
            0 => assert!(bound == Bound::Exact && score == 0),
            _ => assert!(bound == Bound::Upper && truth <= score && score < 0),
        };
        for goal in [Goal::default(), all_moves()] {
            let report = solve(board, goal.with_outcome_only(true), &small_table());
            prop_assert_eq!(report.certainty(), Certainty::Proved);
            check(report.score().to_fixed(1), report.bound(), exact.score().to_fixed(1));
            for scored in report.moves() {
                let truth = exact.moves().iter().find(|other| other.played() == scored.played()).unwrap();
                check(scored.score().to_fixed(1), scored.bound(), truth.score().to_fixed(1));
                follow(board, scored.line());
            }
        }
    }

    #[test]
    fn every_code_path_gives_the_same_report(board in played_board(14..=17)) {
        let on = |simd| Solver::with_evaluator(RECKLESS, &small_table().with_simd(simd)).unwrap().solve(board);
        let reports: Vec<_> = Simd::available().map(on).collect();
        prop_assert!(reports.iter().all(|report| *report == reports[0]));
    }

    #[test]
    fn an_interrupted_solve_is_never_exact_and_spoils_nothing(board in played_board(16..=18), nodes in 0..300_000u64) {
        let truth = solve(board, Goal::default(), &small_table()).score();
        let mut solver = Solver::with_evaluator(RECKLESS, &small_table()).unwrap();
        let report = solver.solve_with(board, all_moves(), &Limits::default().with_nodes(nodes));
        prop_assert_eq!(report.is_exact(), report.stop_reason().is_none());
        prop_assert_ne!(report.certainty(), Certainty::Selective);
        prop_assert!(report.certainty() != Certainty::Proved || report.score() <= truth);
        follow(board, report.line());
        prop_assert_eq!(solver.solve(board).score(), truth);
    }
}

#[test]
fn the_table_does_not_spoil_exact_play() {
    let position: Position =
        "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O".parse().unwrap();
    let report = solve(position.board(), all_moves(), &small_table());
    let mut scores: Vec<_> =
        report.moves().iter().map(|m| format!("{} {:.0}", m.played(), m.score())).collect();
    scores.sort();
    assert_eq!(scores, ["b7 +0", "c7 -22", "c8 -4", "g8 -2", "h2 -2"]);
}

#[test]
fn scores_keep_their_sign_across_a_pass() {
    let late_pass = board_after(
        "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8",
    );
    let stuck: Position =
        "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- X".parse().unwrap();
    for (board, score, reply) in [(late_pass, 6, Square::B2), (stuck.board(), -12, Square::G8)] {
        let report = solve(board, Goal::default(), &small_table());
        assert_eq!(report.exact_score(), Some(DiscDiff::new(score)));
        assert_eq!(report.line()[..2], [Move::Pass, reply.into()]);
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let report = solve(board_after("e6f4e3f6g5d6e7f5c5"), Goal::default(), &small_table());
    assert_eq!((report.best_move(), report.exact_score()), (None, Some(DiscDiff::new(-64))));
}

#[test]
fn a_hopeless_solve_still_gives_a_move() {
    let limits = Limits::default().with_nodes(100_000);
    let report = Solver::new().unwrap().solve_with(Board::START, Goal::default(), &limits);
    assert_eq!(
        (report.stop_reason(), report.certainty()),
        (Some(StopReason::Nodes), Certainty::Heuristic)
    );
    assert!(Board::START.play(report.best_move().unwrap()).is_ok());
}

#[test]
fn impossible_options_are_errors() {
    for megabytes in [usize::MAX, usize::MAX >> 22] {
        let error =
            Solver::with_options(&Options::default().with_table_megabytes(megabytes)).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("cannot allocate a transposition table of {megabytes} MB")
        );
    }
    assert!(Solver::with_options(&Options::default().with_threads(0)).is_err());
}

proptest! {
    #![proptest_config(seeded(20))]

    /// Any move would do, and the first in the order of the squares may take many times the nodes.
    #[test]
    fn a_wide_margin_is_proved_by_a_move_that_leaves_few_replies(board in played_board(14..=14)) {
        let limits = Limits::default().with_window(DiscDiff::new(-64), DiscDiff::new(-62));
        let replies = |played| board.play(played).unwrap().legal_squares().count();
        let report = Solver::new().unwrap().solve_with(board, Goal::default(), &limits);
        let fewest = board.legal_moves().map(replies).min();
        prop_assert!(report.best_move().map(replies) <= fewest.map(|fewest| fewest + 2));
    }
}
