//! One engine for boards of every size.

use reversi_core::{
    Rules,
    sized::{self, Size},
};
use reversi_eval::{AnyEvaluator, Linear, LoadError, NamedEvaluator, SizedLinear};
use reversi_search::{Goal, Limits, NoEvaluator, Options, Report, Searcher, SetupError, Solver};

use crate::analysis::{Analysis, JudgedMove, Review};

/// Searches and solves a board of any size, with the fastest code that there is for it.
///
/// It loads its evaluator and allocates its table only when a board needs them. Searches and
/// solves share that one table, which starts empty when a board needs another kind of search.
///
/// ```
/// use reversi_core::sized::{Board, Size};
/// use reversi_search::{Limits, Options};
/// use reversi_study::Engine;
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
    searcher: Option<AnySearcher>,
}

#[derive(Debug)]
enum AnySearcher {
    Standard(Box<Searcher<AnyEvaluator>>),
    Unguided(Searcher<NoEvaluator>),
    Sized(reversi_search::sized::Searcher<SizedLinear>),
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
        Engine { evaluator: None, options, searcher: None }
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
        mut progress: impl FnMut(&Report<sized::Square>),
    ) -> Result<Report<sized::Square>, EngineError> {
        let relay = |report: &Report| progress(&report.to_sized());
        Ok(match self.searcher(board.size())? {
            AnySearcher::Standard(searcher) => {
                searcher.search_with_progress(standard(board), limits, relay).to_sized()
            }
            AnySearcher::Unguided(searcher) => {
                searcher.search_with_progress(standard(board), limits, relay).to_sized()
            }
            AnySearcher::Sized(searcher) => searcher.search_with_progress(board, limits, progress),
        })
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
        mut progress: impl FnMut(&Report<sized::Square>),
    ) -> Result<Report<sized::Square>, EngineError> {
        let relay = |report: &Report| progress(&report.to_sized());
        Ok(match self.searcher(board.size())? {
            AnySearcher::Standard(searcher) => searcher
                .solver()
                .solve_with_progress(standard(board), goal, limits, relay)
                .to_sized(),
            AnySearcher::Unguided(searcher) => searcher
                .solver()
                .solve_with_progress(standard(board), goal, limits, relay)
                .to_sized(),
            AnySearcher::Sized(searcher) => {
                searcher.solve_with_progress(board, goal, limits, progress)
            }
        })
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
        self.prepare(game.board().size())?;
        self.clear();
        let search = |board, limits: &_| self.search(board, limits, |_| {}).expect("it is set up");
        Ok(review.of(game, search, progress))
    }

    /// Of the first 30 openings, the one that a quick search finds nearest to a draw.
    ///
    /// A match plays each opening with both colours, but a person gets only one side of it.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for their size.
    pub fn most_even(
        &mut self,
        openings: impl IntoIterator<Item = sized::Game>,
    ) -> Result<Option<sized::Game>, EngineError> {
        let (limits, mut judged) = (Limits::default().with_depth(4), Vec::new());
        for game in openings.into_iter().take(30) {
            let score = self.search(game.board(), &limits, |_| {})?.score();
            judged.push((score.max(-score), game));
        }
        Ok(judged.into_iter().min_by_key(|(lead, _)| *lead).map(|(_, game)| game))
    }

    /// Forgets earlier searches and solves, so that the next runs as on a new engine.
    pub fn clear(&mut self) {
        match &mut self.searcher {
            Some(AnySearcher::Standard(searcher)) => searcher.clear(),
            Some(AnySearcher::Unguided(searcher)) => searcher.clear(),
            Some(AnySearcher::Sized(searcher)) => searcher.clear(),
            None => {}
        }
    }

    /// Loads the evaluator and allocates the table now, so that the next search need not.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn prepare(&mut self, size: Size) -> Result<(), EngineError> {
        self.searcher(size).map(|_| ())
    }

    fn searcher(&mut self, size: Size) -> Result<&mut AnySearcher, EngineError> {
        let is_standard = size == Size::STANDARD;
        // One that does not fit is dropped first, so that there are never two tables.
        let fitting =
            self.searcher.take().filter(|old| matches!(old, AnySearcher::Sized(_)) != is_standard);
        let searcher = match fitting {
            Some(searcher) => searcher,
            None if is_standard => self.standard_searcher()?,
            None => self.sized_searcher()?,
        };
        Ok(self.searcher.insert(searcher))
    }

    fn standard_searcher(&self) -> Result<AnySearcher, EngineError> {
        Ok(match &self.evaluator {
            Some(named) => {
                AnySearcher::Standard(Searcher::with_options(named.get()?, &self.options)?.into())
            }
            None => AnySearcher::Unguided(Solver::with_options(&self.options)?.into()),
        })
    }

    fn sized_searcher(&self) -> Result<AnySearcher, EngineError> {
        let evaluator = match &self.evaluator {
            Some(named) => named.for_any_size()?,
            None => {
                Linear::new([]).and_then(Linear::for_any_size).expect("no term can be at fault")
            }
        };
        let searcher = reversi_search::sized::Searcher::with_options(evaluator, &self.options)?;
        Ok(AnySearcher::Sized(searcher))
    }
}

fn standard(board: sized::Board) -> reversi_core::Board {
    board.to_standard().expect("the searcher was chosen for this board")
}
