//! More threads than cores, against one thread.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicU32, Ordering},
    thread,
    time::Duration,
};

use proptest::prelude::*;
use reversi_core::{Board, Evaluator, Score, simd::Simd};
use reversi_search::{Cancel, Limits, NoEvaluator, Options, Report, Searcher, Solver, reference};

use crate::support::*;

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn threads_change_no_full_width_score(board in played_board(12..=60), threads in 2..=16usize) {
        let limits = Limits::default().with_depth(8);
        let score = |threads| {
            Searcher::with_options(FULL_WIDTH, &small_table().with_threads(threads)).unwrap().search(board, &limits).score()
        };
        prop_assert_eq!(score(threads), score(1));
    }

    #[test]
    fn solves_stay_exact_among_cancelled_and_selective_searches(
        board in played_board(17..=18),
        threads in 2..=16usize,
        tiny: bool,
        interruptions: [u16; 3],
    ) {
        let options = if tiny { smallest_table() } else { small_table() };
        let truth = Solver::new().unwrap().solve(board).score();
        stress(board, &options.with_threads(threads), &interruptions, truth);
    }

    #[test]
    #[ignore = "plain alpha-beta takes minutes on boards large enough for threads"]
    fn stressed_solves_agree_with_plain_alpha_beta(board in played_board(17..=17), rounds: [[u16; 3]; 6]) {
        let truth = reference::alpha_beta(&NoEvaluator::default(), board, 17).score();
        let paths = Vec::from_iter(Simd::available());
        for (interruptions, &simd) in rounds.into_iter().zip(paths.iter().cycle()) {
            stress(board, &smallest_table().with_threads(16).with_simd(simd), &interruptions, truth);
        }
    }
}

/// Fills the table from searches that are selective, or stopped after some nodes, and then solves.
fn stress(board: Board, options: &Options, interruptions: &[u16], truth: Score) {
    let mut searcher = Searcher::with_options(RECKLESS, options).unwrap();
    for &moment in interruptions {
        let cut_short =
            searcher.search(board, &Limits::default().with_nodes(8 * u64::from(moment)));
        searcher.search(board, &Limits::default().with_depth(4).with_selective_from(18));
        let cancel = Cancel::new();
        let cancelled = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_micros(u64::from(moment) / 4));
                cancel.cancel();
            });
            searcher.search(board, &Limits::default().with_cancel(cancel.clone()))
        });
        for report in [cut_short, cancelled] {
            assert!(!report.is_exact() || report.score() == truth);
        }
    }
    let report = searcher.search(board, &Limits::default());
    assert!(report.is_exact());
    assert_eq!(report.score(), truth);
    assert_perfect_lines(board, &report);
}

#[test]
fn a_panic_in_the_evaluator_reaches_the_caller() {
    let calls = AtomicU32::new(0);
    let faulty = from_fn(|board: &Board| {
        assert_ne!(calls.fetch_add(1, Ordering::Relaxed), 500_000, "a fault in the evaluator");
        FULL_WIDTH.score(board)
    });
    let mut searcher = Searcher::with_options(faulty, &small_table().with_threads(4)).unwrap();
    assert!(
        panic::catch_unwind(AssertUnwindSafe(|| searcher.search(Board::START, &Limits::default())))
            .is_err()
    );
}

#[test]
fn searchers_and_their_results_move_between_threads() {
    fn assert_send_sync<T: Send + Sync>() {}
    assert_send_sync::<(Searcher<Rough>, Solver, Limits, Report, Cancel)>();
}
