//! Records side by side, against one after the other.

use std::{
    convert::Infallible,
    iter,
    panic::{self, AssertUnwindSafe},
    sync::{Barrier, mpsc},
};

use proptest::prelude::*;
use reversi_core::Board;
use reversi_search::{
    Level, Limits, Options, Solver,
    batch::{self, Batch},
};

use crate::support::*;

/// Each engine is the number of threads that it was given.
fn counting(threads: usize) -> Batch<usize> {
    Batch::new(&Options::default().with_threads(threads), |options| {
        Ok::<_, Infallible>(options.threads())
    })
    .unwrap()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn scores_come_in_the_order_of_the_boards(boards in prop::collection::vec(played_board(0..=13), 0..60), threads in 1..=5usize) {
        let mut scores = Vec::new();
        Batch::new(&small_table().with_threads(threads), Solver::with_options).unwrap().run(
            boards.iter().copied(),
            |board| board.empties().count() < 12,
            |solver, board| solver.solve(board).score(),
            |score| {
                scores.push(score);
                Ok::<_, Infallible>(())
            },
        )?;
        let mut solver = Solver::new().unwrap();
        prop_assert_eq!(scores, Vec::from_iter(boards.iter().map(|&board| solver.solve(board).score())));
    }
}

#[test]
fn small_records_run_at_the_same_time_and_large_ones_get_all_threads() {
    let (all_three, mut threads) = (Barrier::new(3), Vec::new());
    let work = |given: &mut usize, is_small: bool| {
        if is_small {
            all_three.wait();
        }
        *given
    };
    let deliver = |given| {
        threads.push(given);
        Ok::<_, Infallible>(())
    };
    counting(3)
        .run([false, true, true, true, false, false], |&is_small| is_small, work, deliver)
        .unwrap();
    assert_eq!(threads, [3, 1, 1, 1, 3, 3]);
}

#[test]
fn a_result_comes_while_the_next_record_is_awaited() {
    let (answers, questions) = mpsc::channel();
    answers.send(0).unwrap();
    // Each record is the result of the one before it.
    let records = questions.iter().take_while(|&number| number < 100);
    counting(2)
        .run(
            records,
            |number| number % 10 > 0,
            |_, number| number + 1,
            |number| answers.send(number),
        )
        .unwrap();
}

#[test]
fn a_failed_delivery_or_a_panic_ends_an_endless_run() {
    let deliver = |number| if number < 500 { Ok(()) } else { Err(number) };
    assert_eq!(counting(4).run(0u64.., |_| true, |_, number| number, deliver), Err(500));

    let work = |_: &mut usize, number| assert_ne!(number, 500);
    let faulty = || {
        counting(4).run(
            iter::successors(Some(0), |n| Some(n + 1)),
            |_| true,
            work,
            Ok::<_, Infallible>,
        )
    };
    assert!(panic::catch_unwind(AssertUnwindSafe(faulty)).is_err());
}

#[test]
fn a_search_is_small_by_its_depth_or_its_nodes_but_never_by_its_time() {
    let is_small = |limits: Limits| batch::is_small_search(Board::START, &limits);
    let none = Limits::default;
    assert!(is_small(none().with_depth(10)) && is_small(none().with_nodes(1000)));
    assert!(
        !is_small(none())
            && !is_small(Level::MAX.into())
            && !is_small(none().with_depth(2).with_exact_from(60))
    );
    assert!(!is_small(none().with_depth(2).with_time(std::time::Duration::from_secs(1))));
}
