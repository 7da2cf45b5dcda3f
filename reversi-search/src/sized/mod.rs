//! Search on [boards of any size](reversi_core::sized): full-width alpha-beta with a table, on one thread.
//!
//! ```
//! use reversi_core::{Rules, Score, evaluator, sized::{Board, Size}};
//! use reversi_search::sized::Searcher;
//!
//! let discs = evaluator::from_fn(|board: &Board| Score::from(board.final_score()));
//! let mut searcher = Searcher::new(discs)?;
//! let report = searcher.solve(Board::start(Size::new(4)?));
//! assert_eq!(report.exact_score().map(|score| score.get()), Some(-10));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod root;
mod table;
mod tree;
mod word;

use std::fmt;

use reversi_core::{
    Evaluator, Rules, SquareSet,
    simd::Simd,
    sized::{Board, Size, Square},
};

use self::{root::Plan, table::SizedTable, tree::Tree};
use crate::{
    Goal, Limits, Options, Report, SetupError,
    endgame::Cache,
    level,
    player::{NewGame, Player, PlayerError, Turn},
    stop::Watch,
    table::Table,
};

/// Searches and solves, as [`Searcher`](crate::Searcher) and [`Solver`](crate::Solver) do on the standard board.
///
/// It ignores selectivity and the number of threads.
pub struct Searcher<E> {
    evaluator: E,
    table: SizedTable,
    word_table: Table,
    word_cache: Cache,
    /// The boards in the two tables for words have this size, and do not show it.
    size: Size,
    simd: Simd,
}

impl<E: Evaluator<Board>> Searcher<E> {
    /// A searcher with the default [`Options`].
    ///
    /// # Errors
    ///
    /// If there is no memory for the table.
    pub fn new(evaluator: E) -> Result<Searcher<E>, SetupError> {
        Searcher::with_options(evaluator, &Options::default())
    }

    /// A searcher with a chosen table size or code path.
    ///
    /// # Errors
    ///
    /// If there is no memory for the table.
    pub fn with_options(evaluator: E, options: &Options) -> Result<Searcher<E>, SetupError> {
        let megabytes = options.table_megabytes;
        let tables = SizedTable::new(megabytes.div_ceil(2)).zip(Table::new(megabytes / 2));
        let (table, word_table) = tables.ok_or(SetupError::TableTooLarge { megabytes })?;
        Ok(Searcher {
            evaluator,
            table,
            word_table,
            word_cache: Cache::new(),
            size: Size::STANDARD,
            simd: options.simd,
        })
    }

    /// Finds the best move that it can within the limits.
    pub fn search(&mut self, board: Board, limits: &Limits) -> Report<Square> {
        self.search_with_progress(board, limits, |_| {})
    }

    /// Searches a board, calling `progress` after each iteration.
    pub fn search_with_progress(
        &mut self,
        board: Board,
        limits: &Limits,
        mut progress: impl FnMut(&Report<Square>),
    ) -> Report<Square> {
        let report = self.run(board, &Plan::search(board, limits), limits, &mut progress);
        if limits.misjudgment > 0 {
            level::misjudge(report, board, limits, table::hash)
        } else {
            report
        }
    }

    /// Finds a best move and the exact score, however long that takes.
    pub fn solve(&mut self, board: Board) -> Report<Square> {
        self.solve_with(board, Goal::default(), &Limits::default())
    }

    /// Proves a goal within limits.
    ///
    /// Of the limits, the depth and the selectivity do not apply. A solve that meets one gives an estimate.
    pub fn solve_with(&mut self, board: Board, goal: Goal, limits: &Limits) -> Report<Square> {
        self.solve_with_progress(board, goal, limits, |_| {})
    }

    /// The same, calling `progress` with each estimate on the way.
    pub fn solve_with_progress(
        &mut self,
        board: Board,
        goal: Goal,
        limits: &Limits,
        mut progress: impl FnMut(&Report<Square>),
    ) -> Report<Square> {
        self.run(board, &Plan::solve(board, goal, limits), limits, &mut progress)
    }

    /// Forgets earlier searches, so that the next runs as on a new searcher.
    pub fn clear(&mut self) {
        self.table.clear();
        self.word_table.clear();
        self.word_cache.clear();
    }

    /// Kept out of line, this is compiled once for an evaluator, and not again in each crate that calls it.
    #[inline(never)]
    fn run(
        &mut self,
        board: Board,
        plan: &Plan,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<Square>),
    ) -> Report<Square> {
        if std::mem::replace(&mut self.size, board.size()) != board.size() {
            self.word_table.clear();
            self.word_cache.clear();
        }
        self.word_table.begin_search();
        let watch = Watch::start(limits, board.empties().count());
        root::search(Tree::new(self, &watch), board, plan, progress)
    }
}

impl<E> fmt::Debug for Searcher<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

/// A [`Searcher`] with [`Limits`] for each move, as a player.
#[derive(Debug)]
pub struct SearchPlayer<E> {
    searcher: Searcher<E>,
    limits: Limits,
    last_report: Option<Report<Square>>,
}

impl<E: Evaluator<Board>> SearchPlayer<E> {
    /// A player that searches within these limits, and those of each [`Turn`].
    pub fn new(searcher: Searcher<E>, limits: Limits) -> SearchPlayer<E> {
        SearchPlayer { searcher, limits, last_report: None }
    }
}

impl<E: Evaluator<Board>> Player<Board> for SearchPlayer<E> {
    fn start_game(&mut self, _: &NewGame) -> Result<(), PlayerError> {
        self.searcher.clear();
        self.last_report = None;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, Board>) -> Result<Square, PlayerError> {
        let square;
        (square, self.last_report) =
            turn.searched(&self.limits, |limits| self.searcher.search(turn.board(), limits));
        Ok(square)
    }

    fn last_report(&self) -> Option<&Report<Square>> {
        self.last_report.as_ref()
    }
}
