//! Growing the book in a file for a long time.

use std::{
    thread,
    time::{Duration, Instant},
};

use reversi_eval::AnyEvaluator;
use reversi_lab::{
    FileError,
    book::{Author, BookFile},
};
use reversi_search::{Cancel, book::Book};

use crate::{Status, interrupt};

/// A kill loses no more of a book's growth than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(10);

/// Grows a book until it has this many positions, the time is up or a signal comes.
/// It tells `progress` each new size.
pub(super) fn grow(
    author: Author<AnyEvaluator>,
    file: &BookFile,
    book: &mut Book,
    positions: usize,
    time: Duration,
    progress: impl Fn(usize),
) -> Result<(), FileError> {
    let author = author.with_cancel(cancelled_after(time));
    let mut last_save = Instant::now();
    while book.len() < positions && author.grow(book) > 0 {
        progress(book.len());
        if last_save.elapsed() >= SAVE_INTERVAL {
            file.save(book)?;
            last_save = Instant::now();
        }
    }
    file.save(book)
}

/// A handle that is cancelled after this time, or at a signal.
fn cancelled_after(time: Duration) -> Cancel {
    let (start, cancel) = (Instant::now(), Cancel::new());
    let timer = cancel.clone();
    thread::spawn(move || {
        while start.elapsed() < time && interrupt::status() == Status::Success {
            thread::sleep(POLL);
        }
        timer.cancel();
    });
    cancel
}
