//! The search below the root and above the last few empty squares.
//!
//! Nearly all of it is the null-window search in [`scout`], which tests whether a board is worth
//! more than alpha. The midgame and the endgame share it, and differ only in whether the depth
//! reaches the end of the game. [`pvs`] finds a midgame score with it, and [`solve`] a final one.

mod estimates;
mod event_count;
mod horizon;
mod leader;
mod ordering;
mod probcut;
mod pvs;
mod reductions;
mod scout;
mod solve;
#[cfg(feature = "span")]
pub(crate) mod span;
mod split;

use std::sync::Arc;

use arrayvec::ArrayVec;
use estimates::{Estimates, StaticValue};
pub(crate) use leader::{Leader, Tree};
pub(crate) use probcut::Margins;
use reversi_core::{
    Board, Evaluator, Move, Step,
    simd::{Kernel, Simd},
};
use split::Split;
pub(crate) use split::Team;

use crate::{
    endgame::Cache,
    stop::{Stopped, Watch},
    table::Table,
};

/// These are few enough to notice a deadline within a millisecond, and enough to make the check cheap.
const NODES_BETWEEN_CHECKS: u64 = 2048;

/// A principal variation has room for every move of a game, and a pass before each.
pub(crate) type Line = ArrayVec<Move, 128>;

/// A board with its evaluator's state.
#[derive(Clone)]
pub(crate) struct Node<S> {
    board: Board,
    state: S,
}

/// What all threads of one search see.
pub(crate) struct Shared<'a, E: Evaluator> {
    pub(crate) evaluator: &'a E,
    pub(crate) simd: Simd,
    pub(crate) guided: bool,
    pub(crate) reduces_depth: bool,
    pub(crate) margins: Option<&'a Margins>,
    pub(crate) table: &'a Table,
    pub(crate) watch: Watch,
    pub(crate) team: Team<E::State>,
}

/// What one thread keeps from search to search.
pub(crate) struct Caches {
    endgames: Cache,
    estimates: Estimates,
}

impl Caches {
    pub(crate) fn new() -> Caches {
        Caches { endgames: Cache::new(), estimates: Estimates::new() }
    }

    /// The estimates go too, since the evaluator's owner may have changed its weights.
    pub(crate) fn clear(&mut self) {
        self.endgames.clear();
        self.estimates.clear();
    }
}

/// One thread's side of a search.
pub(crate) struct Worker<'a, K, E: Evaluator> {
    kernel: K,
    shared: &'a Shared<'a, E>,
    id: usize,
    /// The nodes of this thread since its last check.
    nodes: u64,
    endgames: &'a mut Cache,
    estimates: &'a mut Estimates,
    /// The innermost shared node that the current work serves.
    split: Option<Arc<Split<E::State>>>,
}

impl<'a, K: Kernel, E: Evaluator> Worker<'a, K, E> {
    pub(crate) fn new(
        kernel: K,
        shared: &'a Shared<'a, E>,
        id: usize,
        caches: &'a mut Caches,
    ) -> Self {
        let Caches { endgames, estimates } = caches;
        Worker { kernel, shared, id, nodes: 0, endgames, estimates, split: None }
    }

    fn watch(&self) -> &Watch {
        &self.shared.watch
    }

    #[inline(always)]
    fn child(&self, node: &Node<E::State>, step: &Step) -> Node<E::State> {
        let state = self.shared.evaluator.advance_with(self.kernel, &node.state, step);
        Node { board: *step.after(), state }
    }

    /// Fails once a limit is met, or another thread has made the current work pointless.
    #[inline(always)]
    fn check_stop(&mut self) -> Result<(), Stopped> {
        if self.nodes >= NODES_BETWEEN_CHECKS {
            self.report_nodes();
            self.watch().check_limits();
        }
        if self.watch().reason().is_some() || self.split.as_deref().is_some_and(Split::is_moot) {
            return Err(Stopped);
        }
        Ok(())
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
    }

    #[inline(always)]
    fn estimate(&mut self, node: &Node<E::State>) -> StaticValue {
        match self.estimates.probe(node.board) {
            Some(known) => known,
            None => self.ask_evaluator(node),
        }
    }

    /// The estimate after a move. The evaluator's state is advanced only if it is needed.
    #[inline(always)]
    fn estimate_child(&mut self, node: &Node<E::State>, step: &Step) -> StaticValue {
        match self.estimates.probe(*step.after()) {
            Some(known) => known,
            None => self.ask_evaluator(&self.child(node, step)),
        }
    }

    #[inline(always)]
    fn ask_evaluator(&mut self, node: &Node<E::State>) -> StaticValue {
        let estimate = self.shared.evaluator.estimate_with(self.kernel, &node.state, &node.board);
        let value = StaticValue::new(estimate);
        self.estimates.store(node.board, value);
        value
    }

    /// The node after a pass, or `None` if the game is over. The mover must have no square.
    fn pass(&self, node: &Node<E::State>) -> Option<Node<E::State>> {
        node.board
            .swapped()
            .legal_squares()
            .any()
            .then(|| self.child(node, &Step::pass_unchecked(node.board)))
    }
}

impl<K, E: Evaluator> Worker<'_, K, E> {
    fn report_nodes(&mut self) {
        self.shared.watch.add_nodes(std::mem::take(&mut self.nodes));
    }
}

impl<K, E: Evaluator> Drop for Worker<'_, K, E> {
    fn drop(&mut self) {
        self.report_nodes();
    }
}
