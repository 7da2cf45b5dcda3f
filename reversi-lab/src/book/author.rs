use std::fmt;

use reversi_core::{Board, Evaluator, Game, Score};
use reversi_search::{
    Cancel, Limits, Options, Searcher, SetupError,
    book::{Book, Editor},
};

use super::{GameCounts, drop_out};
use crate::workers::Workers;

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
    #[error("cannot start {threads} threads")]
    #[non_exhaustive]
    Threads {
        /// The number asked for.
        threads: usize,
    },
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
        let searchers = Workers::new(searchers.collect::<Result<_, _>>()?)
            .ok_or(AuthorError::Threads { threads })?;
        Ok(Author { searchers, limits, move_cost: Score::from_discs(0.5), cancel: Cancel::new() })
    }

    /// In growing, each move of a line counts like giving up this many discs, 0.5 by default.
    /// More makes the book broader, and less makes it deeper.
    #[must_use]
    pub fn with_move_cost(self, move_cost: Score) -> Author<E> {
        Author { move_cost, ..self }
    }

    /// Adds no more positions once this handle is cancelled, but finishes the searches that the book then needs.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Author<E> {
        Author { cancel, ..self }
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
        mut progress: impl FnMut(usize),
    ) {
        const BATCH: usize = 256;

        let is_wanted =
            |&(&board, &games): &(&Board, &u32)| games >= min_games && book.value(board).is_none();
        let mut boards =
            Vec::from_iter(counts.games.iter().filter(is_wanted).map(|(&board, _)| board));
        // With its children in the book, a position needs only one search.
        boards.sort_unstable_by_key(|&board| (board.empties().count(), board));

        let (mut editor, mut left) = (book.edit(), boards.len());
        let layers = boards.chunk_by(|a, b| a.empties().count() == b.empties().count());
        for batch in layers.flat_map(|layer| layer.chunks(BATCH)) {
            progress(left);
            self.search(&mut editor, batch.to_vec(), &self.cancel);
            left -= batch.len();
        }
        self.bring_up_to_date(&mut editor);
        if !self.cancel.is_cancelled() {
            counts.games.iter().for_each(|(&board, &games)| editor.count_games(board, games));
        }
    }

    /// Adds a whole game, so that its result flows back to the moves that caused it.
    pub fn learn(&self, book: &mut Book, game: &Game) {
        let mut counts = GameCounts::default();
        counts.add(game, usize::MAX);
        self.add(book, &counts, 1, |_| {});
    }

    /// One round of drop-out expansion from the start position, which adds about one position in a hundred.
    /// It returns their number, which is 0 if it is cancelled or every line is solved.
    pub fn grow(&self, book: &mut Book) -> usize {
        // A larger round keeps more threads busy, but acts on older values.
        let (before, round) = (book.len(), 8 + book.len() / 100);
        let exits = drop_out::cheapest_exits(book, self.move_cost, round);
        let mut editor = book.edit();
        self.search(&mut editor, exits, &self.cancel);
        self.bring_up_to_date(&mut editor);
        editor.len() - before
    }

    /// Adds another book's positions and game counts.
    pub fn merge(&self, book: &mut Book, other: &Book) {
        let mut editor = book.edit();
        editor.merge(other);
        self.bring_up_to_date(&mut editor);
    }

    fn bring_up_to_date(&self, editor: &mut Editor<'_>) {
        self.search(editor, editor.outdated(), &Cancel::new());
    }

    fn search(&self, editor: &mut Editor<'_>, boards: Vec<Board>, cancel: &Cancel) {
        let findings: Vec<_> = self.searchers.map(boards, |searcher, board| {
            if cancel.is_cancelled() { None } else { editor.examine(board, searcher, &self.limits) }
        });
        findings.into_iter().flatten().for_each(|finding| editor.insert(finding));
    }
}

impl<E> fmt::Debug for Author<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Author").field("limits", &self.limits).finish_non_exhaustive()
    }
}
