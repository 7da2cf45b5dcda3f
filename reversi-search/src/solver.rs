use reversi_core::{Board, Evaluator, Score};

use crate::{
    Certainty, Limits, Options, Report, SetupError, driver::Driver, plan::Plan, window::Window,
};

/// What a [`Solver`] should prove. The default is the best move and its exact score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    all_moves: bool,
    outcome_only: bool,
}

impl Goal {
    /// Solves every legal move rather than only the best.
    #[must_use]
    pub fn with_all_moves(self, all_moves: bool) -> Goal {
        Goal { all_moves, ..self }
    }

    /// Proves only win, draw or loss, which is faster. A win is then a lower
    /// bound above 0, a loss an upper bound below 0, and a draw exact.
    /// This takes the place of any [window](Limits::with_window).
    #[must_use]
    pub fn with_outcome_only(self, outcome_only: bool) -> Goal {
        Goal { outcome_only, ..self }
    }

    pub(crate) fn top_moves(self) -> usize {
        if self.all_moves { usize::MAX } else { 1 }
    }

    pub(crate) fn window(self, limits: &Limits) -> Window {
        if self.outcome_only { Window::OUTCOME } else { limits.window }
    }
}

/// Stands in for the evaluator of a [`Solver`] that has none. It scores every board as even.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NoEvaluator;

impl Evaluator for NoEvaluator {
    type State = ();

    #[inline(always)]
    fn state(&self, _: &Board) {}

    #[inline(always)]
    fn evaluate(&self, (): &(), _: &Board) -> Score {
        Score::ZERO
    }
}

/// Finds the result of perfect play.
///
/// An evaluator only guides the order of the work: a good one makes large
/// solves several times faster, and a bad one cannot make them wrong. Each
/// further empty square makes a solve two to three times as long.
///
/// ```
/// use reversi_core::Position;
/// use reversi_search::{Goal, Limits, Solver};
///
/// let position: Position =
///     "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O".parse()?;
/// let goal = Goal::default().with_all_moves(true);
/// let report = Solver::new()?.solve_with(position.board(), goal, &Limits::default());
///
/// let scores: Vec<i32> = report.exact_move_scores().map(|(_, score)| score.get()).collect();
/// assert_eq!(scores, [0, -2, -2, -4, -22]);
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver<E = NoEvaluator> {
    pub(crate) driver: Driver<E>,
}

impl Solver {
    /// A solver without an evaluator and with the default [`Options`].
    ///
    /// It needs no weights, but large solves take about three times as long as
    /// [with](Solver::with_evaluator) the network of `reversi-eval`.
    ///
    /// # Errors
    ///
    /// If there is no memory for the table.
    pub fn new() -> Result<Solver, SetupError> {
        Solver::with_options(&Options::default())
    }

    /// A solver without an evaluator.
    ///
    /// # Errors
    ///
    /// If the options cannot be met.
    pub fn with_options(options: &Options) -> Result<Solver, SetupError> {
        Ok(Solver { driver: Driver::new(NoEvaluator, options)?.unguided() })
    }
}

impl<E: Evaluator> Solver<E> {
    /// A solver that orders its moves with an evaluator.
    ///
    /// # Errors
    ///
    /// If the options cannot be met.
    pub fn with_evaluator(evaluator: E, options: &Options) -> Result<Solver<E>, SetupError> {
        Ok(Solver { driver: Driver::new(evaluator, options)? })
    }

    /// Finds a best move and the exact score, however long that takes.
    pub fn solve(&mut self, board: Board) -> Report {
        self.solve_with(board, Goal::default(), &Limits::default())
    }

    /// Proves a goal within limits.
    ///
    /// Of the limits, the depth and the selectivity do not apply. A solve that
    /// meets one gives a proved lower bound if it has one, and otherwise an estimate.
    pub fn solve_with(&mut self, board: Board, goal: Goal, limits: &Limits) -> Report {
        self.solve_with_progress(board, goal, limits, |_| {})
    }

    /// The same, calling `progress` on this thread with each estimate on the way.
    pub fn solve_with_progress(
        &mut self,
        board: Board,
        goal: Goal,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let plan =
            Plan::solve(board, goal, limits, self.driver.is_guided(), self.driver.can_prune());
        let mut report = self.driver.run(board, &plan, limits, &mut progress);
        // The selective iterations only prepare the proof, and promise nothing.
        if report.certainty == Certainty::Selective {
            report.certainty = Certainty::Heuristic;
        }
        report
    }

    /// Forgets earlier solves, so that the next runs as on a new solver.
    /// Results are right without it.
    pub fn clear(&mut self) {
        self.driver.clear();
    }
}
