use std::time::Duration;

use reversi_core::{DiscDiff, Rules, SquareSet, sized};

use crate::{Cancel, Clock, Selectivity, clock::Allowance, stop::StopTest, window::Window};

/// How far one search goes. It ends at the first limit that it meets.
///
/// The default has no limit: the search goes on until the game is solved.
/// However tight the limits, a search of depth 1 completes, so there is always a move.
///
/// On the way it [prunes](Limits::with_selectivity). For the
/// value of plain minimax at a depth, ask for [`Selectivity::OFF`].
///
/// Serde stores everything but the cancel handle, the stop test and the excluded squares.
///
/// ```
/// use std::time::Duration;
/// use reversi_search::Limits;
///
/// let limits = Limits::default().with_depth(12).with_time(Duration::from_millis(50));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) time: Option<Duration>,
    pub(crate) fallback_time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) nodes: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) stop_test: Option<StopTest>,
    pub(crate) top_moves: usize,
    pub(crate) selectivity: Option<Selectivity>,
    pub(crate) exact_from: u32,
    pub(crate) selective_from: u32,
    pub(crate) window: Window,
    /// The most discs by which a weak [`Level`](crate::Level) overrates a move.
    pub(crate) misjudgment: u32,
    /// The root leaves these squares out.
    pub(crate) excluded: sized::Set,
}

impl Limits {
    /// Looks this many moves ahead, at least one. Passes do not count, so a
    /// depth that reaches the number of empty squares solves the game.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Limits {
        Limits { depth: Some(depth.max(1)), ..self }
    }

    /// Stops after this time.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Stops after this time if the search has no other limit of depth, time, clock or nodes.
    /// It suits a player whose games may or may not have a clock.
    #[must_use]
    pub fn with_fallback_time(self, time: Duration) -> Limits {
        Limits { fallback_time: Some(time), ..self }
    }

    /// Takes a fitting share of a game clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..self }
    }

    /// Stops soon after visiting this many nodes.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Stops when this handle is cancelled.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Limits {
        Limits { cancel: Some(cancel), ..self }
    }

    /// Stops once this function returns true, as a search stops when its time is up.
    ///
    /// Each thread calls it every few thousand nodes, which is several times a millisecond. On
    /// WebAssembly, where the standard library has no clock, let it read the host's.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use reversi_core::Board;
    /// use reversi_search::{Goal, Limits, Solver, StopReason};
    ///
    /// let next_frame = Instant::now() + Duration::from_millis(16);
    /// let limits = Limits::default().with_stop_test(move || Instant::now() >= next_frame);
    /// let report = Solver::new()?.solve_with(Board::START, Goal::default(), &limits);
    /// assert_eq!(report.stop_reason(), Some(StopReason::Test));
    /// # Ok::<_, reversi_search::SetupError>(())
    /// ```
    #[must_use]
    pub fn with_stop_test(self, test: impl Fn() -> bool + Send + Sync + 'static) -> Limits {
        Limits { stop_test: Some(StopTest::new(test)), ..self }
    }

    /// Scores this many of the best moves instead of one.
    #[must_use]
    pub fn with_top_moves(self, top_moves: usize) -> Limits {
        Limits { top_moves, ..self }
    }

    /// Prunes this boldly. The default is level 4.
    ///
    /// A search whose only limit is a depth prunes less by default, since a shallow one is quick
    /// anyway. `docs/cli.md` has the level for each depth.
    #[must_use]
    pub fn with_selectivity(self, selectivity: Selectivity) -> Limits {
        Limits { selectivity: Some(selectivity), ..self }
    }

    /// With this many empty squares or fewer, solves exactly whatever the depth.
    #[must_use]
    pub fn with_exact_from(self, empties: u32) -> Limits {
        Limits { exact_from: empties, ..self }
    }

    /// With this many empty squares or fewer, searches selectively to the end
    /// of the game whatever the depth.
    #[must_use]
    pub fn with_selective_from(self, empties: u32) -> Limits {
        Limits { selective_from: empties, ..self }
    }

    /// Asks for the score only if it lies strictly between `alpha` and `beta`. Otherwise the report
    /// has an upper bound of at most `alpha`, or a lower bound of at least `beta`, which is less work.
    ///
    /// A `beta` that is not above `alpha` counts as one disc above it.
    ///
    /// ```
    /// use reversi_core::{DiscDiff, Position};
    /// use reversi_search::{Bound, Goal, Limits, Solver};
    ///
    /// // Does the mover win by 10 discs or more?
    /// let position: Position =
    ///     "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O".parse()?;
    /// let limits = Limits::default().with_window(DiscDiff::new(9), DiscDiff::new(10));
    /// let report = Solver::new()?.solve_with(position.board(), Goal::default(), &limits);
    /// assert_eq!(report.bound(), Bound::Upper);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_window(self, alpha: DiscDiff, beta: DiscDiff) -> Limits {
        Limits { window: Window::between(alpha, beta), ..self }
    }

    /// Asks for the score wherever it lies, as the default does.
    #[must_use]
    pub fn without_window(self) -> Limits {
        Limits { window: Window::default(), ..self }
    }

    /// Leaves these squares out at the root, so that the report is on the best of the other moves.
    /// If that would leave no move, none is left out.
    ///
    /// ```
    /// use reversi_core::{Board, Score, Square, evaluator};
    /// use reversi_search::{Limits, Searcher};
    ///
    /// let mut searcher = Searcher::new(evaluator::from_fn(|_: &Board| Score::ZERO))?;
    /// let limits = Limits::default().with_depth(2).with_excluded([Square::D3, Square::C4, Square::F5]);
    /// assert_eq!(searcher.search(Board::START, &limits).best_move(), Some(Square::E6.into()));
    /// # Ok::<_, reversi_search::SetupError>(())
    /// ```
    #[must_use]
    pub fn with_excluded(self, squares: impl IntoIterator<Item: Into<sized::Square>>) -> Limits {
        Limits { excluded: squares.into_iter().map(Into::into).collect(), ..self }
    }

    /// Takes away the deliberate errors of a weak [`Level`](crate::Level), and keeps its reach.
    #[must_use]
    pub fn without_misjudgment(self) -> Limits {
        Limits { misjudgment: 0, ..self }
    }

    /// The [depth](Limits::with_depth), if there is one.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The [selectivity](Limits::with_selectivity), if one was chosen.
    pub fn selectivity(&self) -> Option<Selectivity> {
        self.selectivity
    }

    /// The empty squares [from which it solves](Limits::with_exact_from) whatever the depth, or 0.
    pub fn exact_from(&self) -> u32 {
        self.exact_from
    }

    /// The empty squares [from which it searches to the end](Limits::with_selective_from) whatever the depth, or 0.
    pub fn selective_from(&self) -> u32 {
        self.selective_from
    }

    /// Whether a search of a board with so many empty squares aims at its exact score.
    pub fn solves(&self, empties: u32) -> bool {
        empties <= self.exact_from || self.depth.is_none_or(|depth| depth >= empties)
    }

    /// The squares to leave out on this board.
    pub(crate) fn excluded_on(&self, board: impl Rules) -> sized::Set {
        let is_excluded = |square: _| self.excluded.contains(Into::into(square));
        if board.legal_squares().into_iter().all(is_excluded) {
            sized::Set::default()
        } else {
            self.excluded
        }
    }

    /// Whether the search is meant to end when time or nodes run out.
    pub(crate) fn is_budgeted(&self) -> bool {
        self.is_timed() || self.nodes.is_some()
    }

    /// Whether a faster search gives a better answer.
    pub(crate) fn is_timed(&self) -> bool {
        self.fixed_time().is_some() || self.clock.is_some() || self.stop_test.is_some()
    }

    fn fixed_time(&self) -> Option<Duration> {
        let has_no_other = self.depth.is_none() && self.clock.is_none() && self.nodes.is_none();
        self.time.or(self.fallback_time.filter(|_| has_no_other))
    }

    /// The same search on the opponent's time, which lasts until it is cancelled.
    pub(crate) fn for_pondering(self) -> Limits {
        // A limit that is never met keeps the iterations those of a search on the clock.
        let nodes = self.nodes.or((self.is_timed() || self.depth.is_none()).then_some(u64::MAX));
        Limits { time: None, clock: None, stop_test: None, nodes, ..self }
    }

    /// A weak level needs the scores of all moves to misjudge them.
    pub(crate) fn moves_to_score(&self) -> usize {
        if self.misjudgment > 0 { usize::MAX } else { self.top_moves.max(1) }
    }

    pub(crate) fn allowance(&self, empties: u32) -> Option<Allowance> {
        let on_clock = self.clock.as_ref().map(|clock| clock.allowance(empties));
        self.fixed_time().map(Allowance::fixed).into_iter().chain(on_clock).reduce(Allowance::min)
    }
}
