//! How late the engine answers after its time is up, and after it is cancelled.

use std::{
    thread,
    time::{Duration, Instant},
};

use reversi_core::Board;
use reversi_eval::Network;
use reversi_search::{Cancel, Limits, Options, Searcher};

fn main() {
    let patterns = Network::bundled();
    for threads in [1, 2] {
        let options = Options::default().with_threads(threads);
        let mut searcher = Searcher::with_options(&patterns, &options).expect("a small table");
        for time in [5, 50].map(Duration::from_millis) {
            let limits = Limits::default().with_time(time);
            let delays = along_games(|board| {
                let start = Instant::now();
                let report = searcher.search(board, &limits);
                report.stop_reason().map(|_| start.elapsed().saturating_sub(time))
            });
            print_row(&format!("{threads} threads, limit of {time:?}"), delays);
        }
        let delays = along_games(|board| cancel_search(&mut searcher, board));
        print_row(&format!("{threads} threads, cancelled"), delays);
    }
}

/// Measures each position of four games, from the opening to the solved end.
fn along_games(mut delay: impl FnMut(Board) -> Option<Duration>) -> Vec<Duration> {
    let game = |choice: usize| {
        std::iter::successors(Some(Board::START), move |board| {
            board.play(board.legal_moves().take(choice).last()?).ok()
        })
    };
    (2..6).flat_map(game).filter_map(&mut delay).collect()
}

fn cancel_search(searcher: &mut Searcher<&Network>, board: Board) -> Option<Duration> {
    let cancel = Cancel::new();
    let limits = Limits::default().with_cancel(cancel.clone());
    let canceller = thread::spawn(move || {
        thread::sleep(Duration::from_millis(20));
        let now = Instant::now();
        cancel.cancel();
        now
    });
    let report = searcher.search(board, &limits);
    let returned = Instant::now();
    let cancelled = canceller.join().expect("the thread only sleeps");
    report.stop_reason().map(|_| returned - cancelled)
}

fn print_row(what: &str, mut delays: Vec<Duration>) {
    delays.sort();
    let (count, median, worst) = (delays.len(), delays[delays.len() / 2], delays[delays.len() - 1]);
    println!("{what:28} {count} searches, late by {median:.2?} (median), {worst:.2?} (worst)");
}
