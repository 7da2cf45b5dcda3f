//! The searcher against the plain references, and under its limits.

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicI32, Ordering},
    time::Duration,
};

use proptest::prelude::*;
use reversi_core::{
    Board, Evaluator, Game, Move, Score, Square, Symmetry,
    evaluator::Estimate,
    simd::{Kernel, Simd},
};
use reversi_search::{
    Bound, Cancel, Certainty, Clock, Goal, Limits, Report, Searcher, Selectivity, Solver,
    StopReason,
    reference::{alpha_beta, minimax},
};

use crate::support::*;

fn to_depth(depth: u32) -> Limits {
    Limits::default().with_depth(depth)
}

fn search(evaluator: Rough, board: Board, limits: &Limits) -> Report {
    Searcher::with_options(evaluator, &small_table()).unwrap().search(board, limits)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn minimax_alpha_beta_and_the_searcher_agree(
        board in prop_oneof![played_board(0..=60), strewn_board(3..=20)],
        depth in 1..=4u32,
    ) {
        let (plain, pruned) = (minimax(&FULL_WIDTH, board, depth), alpha_beta(&FULL_WIDTH, board, depth));
        prop_assert_eq!((plain.score(), plain.best_move()), (pruned.score(), pruned.best_move()));
        prop_assert!(pruned.nodes() <= plain.nodes());
        let full_width = to_depth(depth).with_selectivity(Selectivity::OFF);
        prop_assert_eq!(search(RECKLESS, board, &full_width).score(), plain.score());
    }

    #[test]
    fn the_top_moves_are_the_best_and_their_lines_end_on_their_scores(
        board in played_board(8..=60),
        depth in 1..=5u32,
        top in 1..=5usize,
    ) {
        let value = |played: Move| {
            -alpha_beta(&FULL_WIDTH, board.play(played).unwrap(), depth - u32::from(played != Move::Pass)).score()
        };
        let mut expected: Vec<Score> = board.legal_moves().map(value).collect();
        expected.sort_by_key(|&score| -score);
        expected.truncate(top);

        let report = search(FULL_WIDTH, board, &to_depth(depth).with_top_moves(top));
        prop_assert_eq!(Vec::from_iter(report.moves().iter().map(|scored| scored.score())), expected);
        for scored in report.moves() {
            prop_assert_eq!(scored.score(), value(scored.played()));
            let (end, sign) = follow(board, scored.line());
            prop_assert_eq!(sign * minimax(&FULL_WIDTH, end, 0).score().to_fixed(100), scored.score().to_fixed(100));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn deep_scores_hold_under_symmetry_and_with_the_smallest_table(
        board in played_board(9..=60),
        depth in 6..=7u32,
        symmetry in prop::sample::select(&Symmetry::ALL),
    ) {
        let expected = alpha_beta(&FULL_WIDTH, board, depth).score();
        for options in [smallest_table(), small_table()] {
            let mut searcher = Searcher::with_options(FULL_WIDTH, &options).unwrap();
            prop_assert_eq!(searcher.search(board.transform(symmetry), &to_depth(depth)).score(), expected);
        }
    }

    #[test]
    fn results_repeat_on_every_code_path_and_after_clearing(board in played_board(20..=60), other in played_board(14..=60)) {
        let expected = search(RECKLESS, board, &to_depth(9));
        for simd in Simd::available() {
            let mut searcher = Searcher::with_options(RECKLESS, &small_table().with_simd(simd)).unwrap();
            searcher.search(other, &to_depth(8).with_exact_from(16));
            searcher.search(board, &to_depth(10));
            searcher.clear();
            prop_assert_eq!(&searcher.search(board, &to_depth(9)), &expected);
        }
    }
}

#[test]
fn no_estimate_outranks_a_wipe_out() {
    let boastful = || from_fn(|_: &Board| Score::MIN);
    let board = board_after("e6f4e3f6g5d6e7f5");
    let report = Searcher::new(boastful()).unwrap().search(board, &to_depth(1));
    assert_eq!((report.best_move(), report.score().discs()), (Some(Square::C5.into()), 64.0));
    assert_eq!(minimax(&boastful(), board, 1).best_move(), report.best_move());
}

#[test]
fn a_side_without_a_square_passes() {
    let board = board_after(
        "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3",
    );
    assert_eq!(search(FULL_WIDTH, board, &to_depth(4)).best_move(), Some(Move::Pass));
    assert_eq!(board.swapped().legal_squares().count(), 12);
}

#[test]
fn a_warm_table_always_gives_a_legal_move() {
    let transcript =
        "e6f6f5d6g7g6g5g4c3d3c2g8h8e7f7d2h7h6f8e3g3f4h5h3d7b3h4f3h2d8a4c1g2a3a2e8c8c7b7h1f1b8a8";
    let game: Game = transcript.parse().unwrap();
    let mut searcher = Searcher::with_options(RECKLESS, &small_table()).unwrap();
    for (position, _) in game.history() {
        let report = searcher.search(position.board(), &to_depth(8));
        assert!(position.play(report.best_move().unwrap()).is_ok());
    }
    assert_eq!(searcher.search(game.board(), &to_depth(8)).best_move(), Some(Square::A7.into()));
}

#[test]
fn stale_selective_bounds_are_never_called_exact() {
    let mut board =
        board_after("c4e3f5e6f6c5c3c6d3d2e2b3e1f4f3f2f1c2b1g3g4d6g5h4h5h3h2h6h7g6b4a3b5g2f7f8");
    let mut searcher = Searcher::with_options(RECKLESS, &small_table()).unwrap();
    let mut exact_reports = 0;
    while !board.is_over() {
        let empties = board.empties().count();
        let exact =
            if empties <= 17 { Limits::default() } else { Limits::default().with_nodes(500_000) };
        let selective = to_depth(2).with_selective_from(24).with_nodes(300_000);
        let mut chosen = None;
        for limits in [to_depth(empties % 9), selective, Limits::default().with_nodes(9000), exact]
        {
            let report = searcher.search(board, &limits.with_top_moves(64));
            chosen = report.best_move();
            if report.is_exact() {
                exact_reports += 1;
                let goal = Goal::default().with_all_moves(true);
                let fresh = Solver::new().unwrap().solve_with(board, goal, &Limits::default());
                let scores = |report: &Report| {
                    std::collections::BTreeSet::from_iter(
                        report.moves().iter().map(|m| (m.played(), m.score())),
                    )
                };
                assert_eq!(scores(&report), scores(&fresh));
            }
        }
        board = board.play(chosen.unwrap()).unwrap();
    }
    assert!(exact_reports >= 17);
}

#[test]
fn a_report_says_what_its_score_rests_on() {
    let board = board_after(
        "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2",
    );
    let certainty = |limits: Limits| search(RECKLESS, board, &limits).certainty();
    assert_eq!(certainty(to_depth(17)), Certainty::Heuristic);
    assert_eq!(certainty(to_depth(2).with_selective_from(18)), Certainty::Selective);
    assert_eq!(certainty(to_depth(2).with_exact_from(18)), Certainty::Proved);
    assert_eq!(certainty(to_depth(18)), Certainty::Proved);
}

#[test]
fn each_limit_stops_the_search_with_a_legal_move() {
    let cancel = Cancel::new();
    cancel.cancel();
    let cases = [
        (Limits::default().with_nodes(0), StopReason::Nodes),
        (Limits::default().with_nodes(50_000), StopReason::Nodes),
        (Limits::default().with_time(Duration::ZERO), StopReason::Time),
        (Limits::default().with_time(Duration::from_millis(5)), StopReason::Time),
        (Limits::default().with_clock(Clock::new(Duration::from_millis(200))), StopReason::Time),
        (Limits::default().with_cancel(cancel), StopReason::Cancelled),
    ];
    for (limits, reason) in cases {
        let report = search(FULL_WIDTH, Board::START, &limits);
        assert_eq!(report.stop_reason(), Some(reason));
        assert!(!report.is_exact() && Board::START.play(report.best_move().unwrap()).is_ok());
    }
    let nodes = search(FULL_WIDTH, Board::START, &Limits::default().with_nodes(50_000)).nodes();
    assert!((50_000..55_000).contains(&nodes), "{nodes}");
}

#[test]
fn progress_reports_each_iteration() {
    let mut seen = Vec::new();
    let mut searcher = Searcher::with_options(FULL_WIDTH, &small_table()).unwrap();
    let report = searcher
        .search_with_progress(Board::START, &to_depth(6), |report| seen.push(report.clone()));
    assert_eq!(Vec::from_iter(seen.iter().map(Report::depth)), [1, 2, 4, 6]);
    assert_eq!((seen.last(), report.bound()), (Some(&report), Bound::Exact));
    assert_eq!(searcher.evaluator().score(&Board::START), Score::ZERO);
}

#[test]
fn a_finished_selective_solve_stays_selective_when_a_later_iteration_is_stopped() {
    let board = board_after(
        "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2",
    );
    let mut finished = Vec::new();
    let mut searcher = Searcher::with_options(RECKLESS, &small_table()).unwrap();
    searcher.search_with_progress(board, &Limits::default().with_nodes(u64::MAX), |report| {
        finished.extend((report.certainty() == Certainty::Selective).then_some(report.nodes()));
    });
    assert_eq!(finished.len(), 2);
    for nodes in finished {
        let report = search(RECKLESS, board, &Limits::default().with_nodes(nodes + 1));
        assert_eq!(
            (report.stop_reason(), report.certainty()),
            (Some(StopReason::Nodes), Certainty::Selective)
        );
    }
}

/// The rough evaluator, with one volatility for all boards and an error model for only some.
struct Patchy {
    volatility: f32,
    known_empties: RangeInclusive<u32>,
}

impl Evaluator for Patchy {
    type State = ();

    fn state(&self, _: &Board) {}

    fn evaluate(&self, (): &(), board: &Board) -> Score {
        FULL_WIDTH.score(board)
    }

    fn estimate_with<K: Kernel>(&self, _: K, (): &(), board: &Board) -> Estimate {
        Estimate::new(self.score(board)).with_volatility(self.volatility)
    }

    fn deviation(&self, empties: u32, _: u32, _: u32) -> Option<Score> {
        self.known_empties.contains(&empties).then(|| Score::from_discs(1.0))
    }
}

#[test]
fn pruning_follows_the_volatility_and_survives_gaps_in_the_error_model() {
    let board = board_after("f5d6c3d3c4f4f6f3e6e7d7g6");
    let nodes = |volatility, known_empties| {
        let mut searcher =
            Searcher::with_options(Patchy { volatility, known_empties }, &small_table()).unwrap();
        searcher.search(board, &to_depth(8).with_selectivity(Selectivity::default())).nodes()
    };
    assert_eq!(nodes(1.0, 30..=50), nodes(1.0, 0..=64));
    assert!(nodes(0.5, 30..=50) < nodes(1.0, 30..=50));
    assert!(nodes(1.0, 30..=50) < nodes(4.0, 30..=50));
}

#[test]
fn a_search_to_a_depth_prunes_with_care_unless_it_is_told_otherwise_or_is_in_a_hurry() {
    let board = board_after("f5d6c3d3c4f4f6f3e6e7d7g6");
    let at_level = |limits: &Limits, level| {
        search(RECKLESS, board, &limits.clone().with_selectivity(Selectivity::new(level).unwrap()))
    };
    let (plain, hurried) = (to_depth(8), to_depth(8).with_nodes(u64::MAX));
    assert_eq!(search(RECKLESS, board, &plain), at_level(&plain, 1));
    assert_eq!(search(RECKLESS, board, &hurried), at_level(&hurried, 4));
    assert!(at_level(&plain, 4).nodes() < at_level(&plain, 1).nodes());
}

#[test]
fn clearing_forgets_what_an_evaluator_said_before_it_changed() {
    let discs = AtomicI32::new(0);
    let tunable = from_fn(|_: &Board| Score::from_fixed(discs.load(Ordering::Relaxed), 1));
    let mut searcher = Searcher::with_options(tunable, &small_table()).unwrap();
    for value in [3, 7] {
        discs.store(value, Ordering::Relaxed);
        searcher.clear();
        assert_eq!(searcher.search(Board::START, &to_depth(2)).score().to_fixed(1), value);
    }
}

#[test]
fn excluded_squares_leave_the_best_of_the_others_but_never_no_move() {
    let board = board_after(
        "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6",
    );
    let mut searcher = Searcher::with_options(FULL_WIDTH, &small_table()).unwrap();
    let all = searcher.search(board, &Limits::default().with_top_moves(usize::MAX));
    let others = Limits::default().with_excluded(all.best_move().and_then(Move::square));
    assert_eq!(searcher.search(board, &others).score(), all.moves()[1].score());
    let solved = searcher.solver().solve_with(board, Goal::default(), &others);
    assert_eq!(solved.score(), all.moves()[1].score());
    assert_ne!(solved.best_move(), all.best_move());

    let none = Limits::default().with_excluded(board.legal_squares());
    assert_eq!(searcher.search(board, &none).score(), all.score());
}
