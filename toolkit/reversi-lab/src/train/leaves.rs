//! Picking boards from among those that a real search evaluates.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::{Rng, RngExt, seq::IteratorRandom};
use reversi_core::{Board, Evaluator, Score, Step, evaluator::Estimate, simd::Kernel};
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

pub(super) struct Scout<E: Evaluator> {
    searcher: Searcher<Watched<E>>,
    per_search: usize,
}

impl<E: Evaluator + Clone> Scout<E> {
    pub(super) fn new(evaluator: E, per_search: usize) -> Result<Scout<E>, SetupError> {
        let watched = Watched { evaluator, seen: Arc::default() };
        let options = Options::default().with_table_megabytes(1);
        Ok(Scout { searcher: Searcher::with_options(watched, &options)?, per_search })
    }

    /// The leaves of one game. Each search begins at a leaf of the one before, so the later
    /// ones reach boards as strange as those of a deep search.
    pub(super) fn leaves(&mut self, start: Board, rng: &mut impl Rng) -> Vec<Board> {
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

/// An evaluator that notes what it is asked, and what it answers.
#[derive(Clone)]
struct Watched<E> {
    evaluator: E,
    seen: Arc<Mutex<Vec<(Board, Score)>>>,
}

impl<E> Watched<E> {
    fn seen(&self) -> MutexGuard<'_, Vec<(Board, Score)>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<E: Evaluator> Evaluator for Watched<E> {
    type State = E::State;

    #[inline(always)]
    fn state(&self, board: &Board) -> E::State {
        self.evaluator.state(board)
    }

    #[inline(always)]
    fn advance_with<K: Kernel>(&self, kernel: K, parent: &E::State, step: &Step) -> E::State {
        self.evaluator.advance_with(kernel, parent, step)
    }

    fn evaluate(&self, state: &E::State, board: &Board) -> Score {
        self.evaluator.evaluate(state, board)
    }

    #[inline(always)]
    fn estimate_with<K: Kernel>(&self, kernel: K, state: &E::State, board: &Board) -> Estimate {
        let estimate = self.evaluator.estimate_with(kernel, state, board);
        self.seen().push((*board, estimate.score()));
        estimate
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.evaluator.deviation(empties, shallow, deep)
    }
}
