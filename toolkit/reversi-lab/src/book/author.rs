use std::fmt;

use reversi_core::{Board, Evaluator, Game, Score};
use reversi_search::{
    Cancel, Limits, Options, Searcher, SetupError,
    book::{Book, editor::Editor},
};

use super::{GameCounts, drop_out};
use crate::{ThreadError, workers::Workers};

/// Adds positions to books, each with a search of its own. It leaves every book whole and backed up.
///
/// With limits that heed no clock, the number of threads changes nothing but the speed.
pub struct Author<E> {
    searchers: Workers<Searcher<E>>,
    limits: Limits,
    move_cost: Score,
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
        Ok(Author { searchers, limits, move_cost: Score::from_discs(0.5), cancel: Cancel::new() })
    }

    /// In growing, each move of a line counts like giving up this many discs, 0.5 by default.
    /// More makes the book broader, and less makes it deeper.
    #[must_use]
    pub fn with_move_cost(self, move_cost: Score) -> Author<E> {
        Author { move_cost, ..self }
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
        let is_wanted =
            |&(&board, &games): &(&Board, &u32)| games >= min_games && book.value(board).is_none();
        let mut boards =
            Vec::from_iter(counts.games.iter().filter(is_wanted).map(|(&board, _)| board));
        // With its children in the book, a position needs only one search.
        boards.sort_unstable_by_key(|&board| (board.empties().count(), board));

        let is_layer = |a: &Board, b: &Board| a.empties().count() == b.empties().count();
        self.extend(book, &boards, is_layer, progress);
        if !self.cancel.is_cancelled() {
            self.change(book, |editor| {
                counts.games.iter().for_each(|(&board, &games)| editor.count_games(board, games));
            });
        }
    }

    /// Adds a whole game, so that its result flows back to the moves that caused it.
    pub fn learn(&self, book: &mut Book, game: &Game) {
        let mut counts = GameCounts::default();
        counts.add(game, usize::MAX);
        self.add(book, &counts, 1, |_| {});
    }

    /// One round of drop-out expansion from the start position, which adds about one position in a hundred.
    /// It returns their number, which is 0 once it is cancelled or every line is solved.
    pub fn grow(&self, book: &mut Book) -> usize {
        // A larger round keeps more threads busy, but acts on older values.
        let (before, round) = (book.len(), 8 + book.len() / 100);
        let exits = drop_out::cheapest_exits(book, self.move_cost, round);
        self.extend(book, &exits, |_, _| true, |_| {});
        book.len() - before
    }

    /// Adds another book's positions and game counts. If it is cancelled, it adds all or nothing.
    pub fn merge(&self, book: &mut Book, other: &Book) {
        self.change(book, |editor| editor.merge(other));
    }

    /// Adds boards in steps. These start small, so that an early stop keeps something, and grow, because each
    /// passes over the whole book. Boards that go `together` are searched at once, and do not see each other.
    fn extend(
        &self,
        book: &mut Book,
        mut boards: &[Board],
        together: impl Fn(&Board, &Board) -> bool,
        mut progress: impl FnMut(usize),
    ) {
        let mut size = 8;
        while !boards.is_empty() && !self.cancel.is_cancelled() {
            let (step, later) = boards.split_at(size.min(boards.len()));
            self.change(book, |editor| {
                let mut left = boards.len();
                for group in step.chunk_by(&together) {
                    progress(left);
                    self.search(editor, group.to_vec());
                    left -= group.len();
                }
            });
            (boards, size) = (later, (2 * size).min((book.len() / 100).max(256)));
        }
    }

    /// Makes a change and the searches that it calls for, or nothing if those are cancelled.
    /// A book cannot keep a new position without the next best exit of the one before it.
    fn change(&self, book: &mut Book, change: impl FnOnce(&mut Editor<'_>)) {
        let mut changed = book.clone();
        let mut editor = changed.edit();
        change(&mut editor);
        let outdated = editor.outdated();
        let is_whole = self.search(&mut editor, outdated);
        drop(editor);
        if is_whole {
            *book = changed;
        }
    }

    /// Says whether every search ran to its end. The others are dropped.
    fn search(&self, editor: &mut Editor<'_>, boards: Vec<Board>) -> bool {
        let goes_on = || !self.cancel.is_cancelled();
        let findings: Vec<_> = self.searchers.map(boards, |searcher, board| {
            goes_on().then(|| editor.examine(board, searcher, &self.limits))?.filter(|_| goes_on())
        });
        let is_whole = findings.iter().all(Option::is_some);
        findings.into_iter().flatten().for_each(|finding| editor.insert(finding));
        is_whole
    }
}

impl<E> fmt::Debug for Author<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Author").field("limits", &self.limits).finish_non_exhaustive()
    }
}
