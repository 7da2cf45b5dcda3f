use std::fmt;

use reversi_core::{Board, Evaluator, Game};
use reversi_search::{
    Cancel, Limits, Options, Searcher, SetupError,
    book::{Book, editor::Editor},
};

use super::{GameCounts, growth::Focus};
use crate::{ThreadError, workers::Workers};

/// The most positions that are searched between two passes over the book.
const STEP: usize = 256;

/// Adds positions to books, each with a search of its own. It leaves every book whole and backed up.
///
/// With limits that heed no clock, the number of threads changes nothing but the speed.
pub struct Author<E> {
    searchers: Workers<Searcher<E>>,
    pub(super) limits: Limits,
    pub(super) focus: Focus,
    cancel: Cancel,
}

/// Why there is no [`Author`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuthorError {
    /// No search could be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The system refused the threads.
    #[error(transparent)]
    Threads(#[from] ThreadError),
}

impl<E: Evaluator + Clone> Author<E> {
    /// An author that searches so many positions at once, within these limits.
    ///
    /// # Errors
    ///
    /// If the system refuses the threads or their tables.
    pub fn new(evaluator: E, limits: Limits, threads: usize) -> Result<Author<E>, AuthorError> {
        let threads = threads.max(1);
        let searchers =
            (0..threads).map(|_| Searcher::with_options(evaluator.clone(), &Options::default()));
        let searchers = Workers::new(searchers.collect::<Result<_, _>>()?)?;
        Ok(Author { searchers, limits, focus: Focus::default(), cancel: Cancel::new() })
    }

    /// Stops the searches once this handle is cancelled. The book keeps each step of the work that was complete.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Author<E> {
        Author { limits: self.limits.with_cancel(cancel.clone()), cancel, ..self }
    }

    /// Adds the positions that at least `min_games` games reached, and counts the games.
    ///
    /// If it is cancelled it counts none, so that the same call can finish the work.
    /// `progress` gets the number of positions that are still to search.
    pub fn add(
        &self,
        book: &mut Book,
        counts: &GameCounts,
        min_games: u32,
        progress: impl FnMut(usize),
    ) {
        let wanted = counts.games.iter().filter(|&(_, &games)| games >= min_games);
        self.add_missing(book, wanted.map(|(&board, _)| board), progress);
        if !self.cancel.is_cancelled() {
            let mut editor = book.edit();
            counts.games.iter().for_each(|(&board, &games)| editor.count_games(board, games));
        }
    }

    /// Adds a whole game, so that its result flows back to the moves that caused it.
    pub fn learn(&self, book: &mut Book, game: &Game) {
        let mut counts = GameCounts::default();
        counts.add(game, usize::MAX);
        self.add(book, &counts, 1, |_| {});
    }

    /// Adds another book's positions and game counts. If it is cancelled, it adds all or nothing.
    ///
    /// `progress` gets the number of positions whose exits are still to search.
    pub fn merge(&self, book: &mut Book, other: &Book, progress: impl FnMut(usize)) {
        self.change(book, |editor| editor.merge(other), progress);
    }

    /// Adds those of some keys that the book lacks.
    pub(super) fn add_missing(
        &self,
        book: &mut Book,
        boards: impl Iterator<Item = Board>,
        progress: impl FnMut(usize),
    ) {
        let mut boards = Vec::from_iter(boards.filter(|&board| book.value(board).is_none()));
        // With its children in the book, a position needs only one search.
        boards.sort_unstable_by_key(|&board| (board.empties().count(), board));
        boards.dedup();
        let is_layer = |a: &Board, b: &Board| a.empties().count() == b.empties().count();
        self.extend(book, &boards, is_layer, progress);
    }

    /// Searches boards in steps. These start small, so that an early stop keeps something, and grow, because each
    /// passes over the whole book. Boards that go `together` are searched at once, and do not see each other.
    pub(super) fn extend(
        &self,
        book: &mut Book,
        mut boards: &[Board],
        together: impl Fn(&Board, &Board) -> bool,
        mut progress: impl FnMut(usize),
    ) {
        let mut size = 8;
        while !boards.is_empty() && !self.cancel.is_cancelled() {
            let (step, later) = boards.split_at(size.min(boards.len()));
            let search_step = |editor: &mut Editor<'_>| {
                let mut left = boards.len();
                for group in step.chunk_by(&together) {
                    progress(left);
                    self.search(editor, group.to_vec());
                    left -= group.len();
                }
            };
            self.change(book, search_step, |_| {});
            (boards, size) = (later, (2 * size).min(STEP));
        }
    }

    /// Makes a change and the searches that it calls for, or nothing if it is cancelled.
    /// A book cannot keep a new position without the next best exit of the one before it.
    fn change(
        &self,
        book: &mut Book,
        change: impl FnOnce(&mut Editor<'_>),
        mut progress: impl FnMut(usize),
    ) {
        let mut changed = book.clone();
        let mut editor = changed.edit();
        change(&mut editor);
        let outdated = editor.outdated();
        for (done, boards) in (0..).step_by(STEP).zip(outdated.chunks(STEP)) {
            progress(outdated.len() - done);
            self.search(&mut editor, boards.to_vec());
        }
        drop(editor);
        if !self.cancel.is_cancelled() {
            *book = changed;
        }
    }

    fn search(&self, editor: &mut Editor<'_>, boards: Vec<Board>) {
        let findings: Vec<_> = self.searchers.map(boards, |searcher, board| {
            (!self.cancel.is_cancelled()).then(|| editor.examine(board, searcher, &self.limits))?
        });
        findings.into_iter().flatten().for_each(|finding| editor.insert(finding));
    }
}

impl<E> fmt::Debug for Author<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Author").field("limits", &self.limits).finish_non_exhaustive()
    }
}
