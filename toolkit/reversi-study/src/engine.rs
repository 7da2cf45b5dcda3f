//! One [`Engine`] for boards of every size, and its [`Answer`]s as the command line prints them.

mod answer;
mod query;

pub(crate) use answer::with_commas;
pub use answer::{Answer, Totals};
pub use query::Query;
use reversi_core::sized;
use reversi_eval::{AnyEvaluator, Linear, LoadError, NamedEvaluator, SizedLinear};
use reversi_search::{
    self as search, Goal, Limits, Options, Searcher, SetupError, Solver,
    analysis::{Analysis, JudgedMove, Review},
};

type Report = search::Report<sized::Square>;

/// Searches and solves a board of any size, with the fastest code that there is for it.
///
/// It loads its evaluator and allocates a table only when a board needs them.
///
/// ```
/// use reversi_core::sized::{Board, Size};
/// use reversi_lab::engine::Engine;
/// use reversi_search::{Limits, Options};
///
/// let mut engine = Engine::new("classic".into(), Options::default());
/// for side in [6, 8, 10] {
///     let board = Board::start(Size::new(side)?);
///     assert_eq!(engine.search(board, &Limits::default().with_depth(3), |_| {})?.line().len(), 3);
/// }
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    evaluator: Option<NamedEvaluator>,
    options: Options,
    searcher: Option<Searcher<AnyEvaluator>>,
    solver: Option<AnySolver>,
    sized: Option<search::sized::Searcher<SizedLinear>>,
}

#[derive(Debug)]
enum AnySolver {
    Guided(Box<Solver<AnyEvaluator>>),
    Unguided(Solver),
}

/// Why an [`Engine`] cannot work on a board.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// Its evaluator cannot be read, or is not for that size.
    #[error(transparent)]
    Evaluator(#[from] LoadError),
    /// Its options cannot be met.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Engine {
    /// An engine with this evaluator.
    pub fn new(evaluator: NamedEvaluator, options: Options) -> Engine {
        Engine { evaluator: Some(evaluator), ..Engine::without_evaluator(options) }
    }

    /// An engine that takes every unfinished game for even. Its solves are right, but slow.
    pub fn without_evaluator(options: Options) -> Engine {
        Engine { evaluator: None, options, searcher: None, solver: None, sized: None }
    }

    /// Does as [`Searcher::search_with_progress`].
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn search(
        &mut self,
        board: sized::Board,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let Some(board) = board.to_standard() else {
            return Ok(self.sized()?.search_with_progress(board, limits, progress));
        };
        let progress = |report: &search::Report| progress(&report.to_sized());
        Ok(self.searcher()?.search_with_progress(board, limits, progress).to_sized())
    }

    /// Does as [`Solver::solve_with_progress`].
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn solve(
        &mut self,
        board: sized::Board,
        goal: Goal,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let Some(board) = board.to_standard() else {
            return Ok(self.sized()?.solve_with_progress(board, goal, limits, progress));
        };
        let progress = |report: &search::Report| progress(&report.to_sized());
        let report = match self.solver()? {
            AnySolver::Guided(solver) => solver.solve_with_progress(board, goal, limits, progress),
            AnySolver::Unguided(solver) => {
                solver.solve_with_progress(board, goal, limits, progress)
            }
        };
        Ok(report.to_sized())
    }

    /// Does as [`Review::of`], from an empty table.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn review(
        &mut self,
        game: &sized::Game,
        review: &Review,
        progress: impl FnMut(&JudgedMove<sized::Board>),
    ) -> Result<Analysis<sized::Board>, EngineError> {
        self.prepare(game.board(), false)?;
        self.clear();
        let search = |board, limits: &_| self.search(board, limits, |_| {}).expect("it is set up");
        Ok(review.of(game, search, progress))
    }

    /// Forgets earlier searches, so that the next runs as on a new engine.
    pub fn clear(&mut self) {
        self.searcher.iter_mut().for_each(Searcher::clear);
        self.sized.iter_mut().for_each(search::sized::Searcher::clear);
    }

    fn prepare(&mut self, board: sized::Board, is_solve: bool) -> Result<(), EngineError> {
        match board.to_standard() {
            None => self.sized().map(|_| ()),
            Some(_) if is_solve => self.solver().map(|_| ()),
            Some(_) => self.searcher().map(|_| ()),
        }
    }

    fn searcher(&mut self) -> Result<&mut Searcher<AnyEvaluator>, EngineError> {
        on_demand(&mut self.searcher, || {
            let evaluator = self.evaluator.as_ref().map(NamedEvaluator::get).transpose()?;
            Ok(Searcher::with_options(evaluator.unwrap_or_else(|| blank().into()), &self.options)?)
        })
    }

    fn solver(&mut self) -> Result<&mut AnySolver, EngineError> {
        let options = &self.options;
        on_demand(&mut self.solver, || match &self.evaluator {
            Some(named) => {
                Ok(AnySolver::Guided(Solver::with_evaluator(named.get()?, options)?.into()))
            }
            None => Ok(AnySolver::Unguided(Solver::with_options(options)?)),
        })
    }

    fn sized(&mut self) -> Result<&mut search::sized::Searcher<SizedLinear>, EngineError> {
        on_demand(&mut self.sized, || {
            let evaluator = match &self.evaluator {
                Some(named) => named.for_any_size()?,
                None => blank().for_any_size().expect("it has no feature to object"),
            };
            Ok(search::sized::Searcher::with_options(evaluator, &self.options)?)
        })
    }
}

fn blank() -> Linear {
    Linear::new([]).expect("it has no term to object")
}

fn on_demand<T>(
    slot: &mut Option<T>,
    make: impl FnOnce() -> Result<T, EngineError>,
) -> Result<&mut T, EngineError> {
    match slot {
        Some(value) => Ok(value),
        empty => Ok(empty.insert(make()?)),
    }
}
