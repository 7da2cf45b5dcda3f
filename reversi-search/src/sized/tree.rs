//! Principal variation search. Its values are those of minimax, whatever the table holds.

use reversi_core::{
    Evaluator, Rules, SquareSet, Step,
    sized::{Board, Move},
};

use super::{Searcher, table::Entry, word};
use crate::{
    stop::{Stopped, Watch},
    units::DISC,
};

/// This is beyond every score on every board.
pub(super) const INFINITY: i32 = 258 * DISC;

/// Often enough to stop within a few milliseconds on the largest board.
const NODES_PER_CHECK: u64 = 256;
/// From this depth, shallow searches order the moves.
const SORTED_DEPTH: u32 = 3;
/// In ordering, what a reply that a move allows counts against it.
const REPLY_COST: i32 = 4 * DISC;
/// The searches that order the moves go one deeper for every three beyond this depth.
const PROBED_DEPTH: u32 = 12;

pub(super) fn wipe_out(board: Board) -> i32 {
    board.size().area() as i32 * DISC
}

pub(super) struct Tree<'a, E> {
    searcher: &'a mut Searcher<E>,
    pub(super) watch: &'a Watch,
    /// Those that the watch has yet to hear of.
    nodes: u64,
    /// The first iteration completes however tight the limits.
    pub(super) may_stop: bool,
}

pub(super) struct Node<S> {
    board: Board,
    state: S,
    /// The moves to look ahead, never more than the empty squares.
    depth: u32,
}

impl<'a, E: Evaluator<Board>> Tree<'a, E> {
    pub(super) fn new(searcher: &'a mut Searcher<E>, watch: &'a Watch) -> Self {
        Tree { searcher, watch, nodes: 0, may_stop: false }
    }

    pub(super) fn total_nodes(&self) -> u64 {
        self.watch.nodes() + self.nodes
    }

    pub(super) fn root(&self, board: Board, depth: u32) -> Node<E::State> {
        Node { board, state: self.searcher.evaluator.state(&board), depth }
    }

    pub(super) fn child(&self, parent: &Node<E::State>, step: &Step<Board>) -> Node<E::State> {
        let state = self.searcher.evaluator.advance(&parent.state, step);
        Node { board: *step.after(), state, depth: parent.depth - u32::from(!step.is_pass()) }
    }

    /// The node's value, or a bound on it if that is not between `alpha` and `beta`.
    pub(super) fn value(
        &mut self,
        node: &Node<E::State>,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let &Node { board, depth, .. } = node;
        self.count_node()?;
        if board.is_over() {
            return Ok(board.final_score().get() * DISC);
        } else if depth == 0 {
            // No estimate may outrank a real wipe-out.
            let limit = wipe_out(board) - 1;
            let estimate = self.searcher.evaluator.evaluate(&node.state, &board);
            return Ok(estimate.to_fixed(DISC as u16).clamp(-limit, limit));
        } else if depth == board.empties().count() && word::is_suited(board) {
            let Searcher { simd, word_table, word_cache, .. } = &mut *self.searcher;
            return word::solve(*simd, word_table, word_cache, self.watch, board, alpha..beta);
        }

        let known = self.searcher.table.probe(board, depth);
        let same_depth = known.filter(|entry| entry.depth == depth);
        let (lower, upper) = same_depth.map_or((-INFINITY, INFINITY), |e| (e.lower, e.upper));
        if lower >= beta || lower == upper {
            return Ok(lower);
        } else if upper <= alpha {
            return Ok(upper);
        }

        let (mut score, mut best) = (-INFINITY, Move::Pass);
        for step in self.ordered(node, known.map(|entry| entry.best))? {
            let is_first = score == -INFINITY;
            let value = self.value_of_step(node, &step, alpha.max(score), beta, is_first)?;
            if value > score {
                (score, best) = (value, step.played());
            }
            if score >= beta {
                break;
            }
        }
        let lower = if score > alpha { score } else { lower };
        let upper = if score < beta { score } else { upper };
        self.searcher.table.store(board, Entry { depth, lower, upper, best });
        Ok(score)
    }

    /// A move that is not expected to be the best is first only tested against `alpha`, which is quicker.
    pub(super) fn value_of_step(
        &mut self,
        node: &Node<E::State>,
        step: &Step<Board>,
        alpha: i32,
        beta: i32,
        is_expected: bool,
    ) -> Result<i32, Stopped> {
        let child = self.child(node, step);
        if !is_expected && child.depth > 0 {
            let bound = -self.value(&child, -alpha - 1, -alpha)?;
            if bound <= alpha || bound >= beta {
                return Ok(bound);
            }
        }
        Ok(-self.value(&child, -beta, -alpha)?)
    }

    /// The best play from a node whose exact value is known, found again with the table's help.
    pub(super) fn line(
        &mut self,
        mut node: Node<E::State>,
        mut value: i32,
    ) -> Result<Vec<Move>, Stopped> {
        let mut line = Vec::new();
        'line: while node.depth > 0 {
            let hash_move = self.searcher.table.probe(node.board, node.depth);
            for step in self.ordered(&node, hash_move.map(|entry| entry.best))? {
                if self.value_of_step(&node, &step, value - 1, value, true)? >= value {
                    line.push(step.played());
                    (node, value) = (self.child(&node, &step), -value);
                    continue 'line;
                }
            }
            break;
        }
        Ok(line)
    }

    fn ordered(
        &mut self,
        node: &Node<E::State>,
        first: Option<Move>,
    ) -> Result<Vec<Step<Board>>, Stopped> {
        let mut costs = Vec::new();
        for step in node.board.steps() {
            let cost = if first == Some(step.played()) {
                i32::MIN
            } else if node.depth < SORTED_DEPTH {
                0
            } else {
                let depth = (node.depth.saturating_sub(PROBED_DEPTH) / 3).min(node.depth / 4);
                let probe = Node { depth, ..self.child(node, &step) };
                let replies = step.after().legal_squares().count() as i32;
                self.value(&probe, -INFINITY, INFINITY)? + REPLY_COST * replies
            };
            costs.push((cost, step));
        }
        costs.sort_by_key(|&(cost, _)| cost);
        Ok(costs.into_iter().map(|(_, step)| step).collect())
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.may_stop && self.nodes >= NODES_PER_CHECK {
            self.watch.add_nodes(std::mem::take(&mut self.nodes));
            self.watch.check_limits();
        }
        self.watch.reason().map_or(Ok(()), |_| Err(Stopped))
    }
}
