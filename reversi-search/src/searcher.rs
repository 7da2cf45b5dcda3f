use reversi_core::{Board, Evaluator};

use crate::{Limits, Options, Report, SetupError, Solver, level, plan::Plan, table};

/// Finds the best move that it can within [`Limits`].
///
/// It deepens a principal variation search step by step, and solves the game
/// once the end is in reach. What it learns stays in its table, so keep one
/// searcher for a whole game.
///
/// ```
/// use reversi_core::{Board, Score, evaluator};
/// use reversi_search::{Limits, Searcher};
///
/// let mobility = evaluator::from_fn(|board: &Board| {
///     let moves = |board: Board| f64::from(board.legal_squares().count());
///     Score::from_discs(moves(*board) - moves(board.swapped()))
/// });
/// let mut searcher = Searcher::new(mobility)?;
/// let report = searcher.search(Board::START, &Limits::default().with_depth(6));
/// assert_eq!(report.line().len(), 6);
/// # Ok::<_, reversi_search::SetupError>(())
/// ```
#[derive(Debug)]
pub struct Searcher<E> {
    solver: Solver<E>,
}

impl<E: Evaluator> Searcher<E> {
    /// A searcher with the default [`Options`].
    ///
    /// # Errors
    ///
    /// If there is no memory for the table.
    pub fn new(evaluator: E) -> Result<Searcher<E>, SetupError> {
        Searcher::with_options(evaluator, &Options::default())
    }

    /// A searcher with a chosen table size, thread count or code path.
    ///
    /// # Errors
    ///
    /// If the options cannot be met.
    pub fn with_options(evaluator: E, options: &Options) -> Result<Searcher<E>, SetupError> {
        Ok(Searcher { solver: Solver::with_evaluator(evaluator, options)? })
    }

    /// Searches a board.
    pub fn search(&mut self, board: Board, limits: &Limits) -> Report {
        self.search_with_progress(board, limits, |_| {})
    }

    /// Searches a board, calling `progress` on this thread after each iteration.
    pub fn search_with_progress(
        &mut self,
        board: Board,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let plan = Plan::search(board, limits, self.solver.driver.can_prune());
        self.run(board, &plan, limits, &mut progress)
    }

    /// A solver with this searcher's evaluator, table and threads, for a program that needs both.
    pub fn solver(&mut self) -> &mut Solver<E> {
        &mut self.solver
    }

    /// Goes on from a search of the same board that was stopped.
    pub(crate) fn resume(&mut self, board: Board, limits: &Limits, earlier: Report) -> Report {
        let plan = Plan::search(board, limits, self.solver.driver.can_prune()).resuming(earlier);
        self.run(board, &plan, limits, &mut |_| {})
    }

    fn run(
        &mut self,
        board: Board,
        plan: &Plan,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let report = self.solver.driver.run(board, plan, limits, progress);
        if limits.misjudgment > 0 {
            level::misjudge(report, board, limits, table::hash)
        } else {
            report
        }
    }

    /// Forgets earlier searches, so that the next runs as on a new searcher.
    /// The time that this takes does not grow with the table.
    pub fn clear(&mut self) {
        self.solver.driver.clear();
    }

    /// The evaluator.
    pub fn evaluator(&self) -> &E {
        self.solver.driver.evaluator()
    }
}

impl<E> From<Solver<E>> for Searcher<E> {
    /// A searcher with the solver's evaluator, table and threads.
    fn from(solver: Solver<E>) -> Searcher<E> {
        Searcher { solver }
    }
}
