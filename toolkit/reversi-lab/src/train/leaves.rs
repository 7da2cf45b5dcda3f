//! Picking boards from among those that a real search evaluates.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::{RngExt, seq::IteratorRandom};
use rand_pcg::Pcg64;
use reversi_core::{
    Board, Evaluator, Score,
    evaluator::Estimate,
    simd::{Job, Kernel, Simd},
};
use reversi_search::{Limits, Options, Searcher, Selectivity, SetupError};

/// A game has at most this many searches, and each is this deep.
const SEARCHES: usize = 4;
const DEPTH: u32 = 6;
/// With fewer empty squares than this, most leaves would be of boards that every search solves.
const FEWEST_EMPTIES: u32 = DEPTH + 8;
/// A score within this many discs of a draw is close, and that is where accuracy decides games.
const CLOSE: f64 = 10.0;
/// Any other leaf has this share of a close one's chance to be picked.
const FAR_CHANCE: f64 = 0.15;

pub(super) struct Scout<'a> {
    searcher: Searcher<Watched<'a>>,
    per_search: usize,
}

impl<'a> Scout<'a> {
    pub(super) fn new(evaluator: &'a dyn Estimator, per_search: usize) -> Result<Self, SetupError> {
        let watched = Watched { evaluator, seen: Mutex::default() };
        let options = Options::default().with_table_megabytes(1);
        Ok(Scout { searcher: Searcher::with_options(watched, &options)?, per_search })
    }

    /// The leaves of one game. Each search begins at a leaf of the one before, so the later
    /// ones reach boards as strange as those of a deep search.
    pub(super) fn leaves(&mut self, start: Board, rng: &mut Pcg64) -> Vec<Board> {
        let limits = Limits::default()
            .with_selectivity(Selectivity::default())
            .with_depth(DEPTH)
            .with_exact_from(0);
        let (mut leaves, mut root) = (Vec::new(), start);
        for _ in 0..SEARCHES {
            if root.empties().count() < FEWEST_EMPTIES {
                break;
            }
            self.searcher.search(root, &limits);
            let mut seen = self.searcher.evaluator().seen();
            seen.retain(|(_, score)| score.discs().abs() < CLOSE || rng.random_bool(FAR_CHANCE));
            let picked = seen.drain(..).map(|(board, _)| board).sample(rng, self.per_search);
            let Some(&next) = picked.iter().choose(rng) else { break };
            leaves.extend(picked);
            root = next;
        }
        // A search comes to many boards more than once.
        leaves.sort_unstable();
        leaves.dedup();
        leaves
    }
}

/// An evaluator without its type, so that the search is not compiled again for each.
pub(super) trait Estimator: Sync {
    fn estimate(&self, board: &Board) -> Estimate;
    fn error(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score>;
}

impl<E: Evaluator> Estimator for E {
    fn estimate(&self, board: &Board) -> Estimate {
        Simd::detect().run(Estimation(self, board))
    }

    fn error(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.deviation(empties, shallow, deep)
    }
}

struct Estimation<'a, E>(&'a E, &'a Board);

impl<E: Evaluator> Job for Estimation<'_, E> {
    type Output = Estimate;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Estimate {
        let Estimation(evaluator, board) = self;
        evaluator.estimate_with(kernel, &evaluator.state(board), board)
    }
}

/// An evaluator that notes what it is asked, and what it answers.
struct Watched<'a> {
    evaluator: &'a dyn Estimator,
    seen: Mutex<Vec<(Board, Score)>>,
}

impl Watched<'_> {
    fn seen(&self) -> MutexGuard<'_, Vec<(Board, Score)>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Evaluator for Watched<'_> {
    type State = ();

    fn state(&self, _: &Board) {}

    fn evaluate(&self, (): &(), board: &Board) -> Score {
        self.evaluator.estimate(board).score()
    }

    fn estimate_with<K: Kernel>(&self, _: K, (): &(), board: &Board) -> Estimate {
        let estimate = self.evaluator.estimate(board);
        self.seen().push((*board, estimate.score()));
        estimate
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.evaluator.error(empties, shallow, deep)
    }
}
