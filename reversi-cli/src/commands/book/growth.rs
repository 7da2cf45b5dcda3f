//! Growing the book in a file for a long time.

use std::{
    thread,
    time::{Duration, Instant},
};

use reversi_core::Evaluator;
use reversi_search::{Cancel, book::Book};

use super::{Author, BookFile, FileError};

/// A kill loses no more of a book's growth than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(10);

impl<E: Evaluator + Clone> Author<E> {
    /// [Grows](Author::grow) a book until it has this many positions, the time is up or the author
    /// is cancelled. It saves every 30 seconds and at the end, and tells `progress` each new size.
    ///
    /// # Errors
    ///
    /// If the book cannot be saved.
    pub fn grow_file(
        self,
        file: &BookFile,
        book: &mut Book,
        positions: usize,
        time: Duration,
        mut progress: impl FnMut(usize),
    ) -> Result<(), FileError> {
        let (start, given, stop) = (Instant::now(), self.cancel.clone(), Cancel::new());
        let author = self.with_cancel(stop.clone());
        let timer = stop.clone();
        thread::spawn(move || {
            while start.elapsed() < time && !given.is_cancelled() && !timer.is_cancelled() {
                thread::sleep(POLL);
            }
            timer.cancel();
        });

        let (mut last_save, mut outcome) = (start, Ok(()));
        while outcome.is_ok() && book.len() < positions && author.grow(book) > 0 {
            progress(book.len());
            if last_save.elapsed() >= SAVE_INTERVAL {
                (outcome, last_save) = (file.save(book), Instant::now());
            }
        }
        stop.cancel();
        outcome.and_then(|()| file.save(book))
    }
}
