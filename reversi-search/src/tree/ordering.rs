//! Move ordering, so that the move most likely to fail high cheaply comes first.

use arrayvec::ArrayVec;
use reversi_core::{Bitboard, Board, Evaluator, Square, Step, simd::Kernel};

use super::{Line, Node, Worker, horizon, scout::NullWindow};
use crate::{
    Selectivity, endgame,
    stop::Stopped,
    table::Draft,
    units::{DISC, INFINITY},
};

/// From this many empty squares on, a selective solve is the cheapest way to a good first move.
const IID_EMPTIES: u32 = 17;
/// A move that looks this much worse than alpha needs no finer score.
const HOPELESS: i32 = 10 * DISC;
/// A move that looks this much better than alpha is sure to work, so more value counts only half.
const AMPLE: i32 = 11 * DISC;

/// A node that looks this much worse than alpha is probably an all-node, where the order does not matter.
const EXPECTED_FAILURE: i32 = 4 * DISC;
/// A move seldom looks better than its node by more than this.
const MOST_SURPRISE: i32 = 2 * DISC;
/// A move that was not evaluated is taken to be this much worse than its node.
const USUAL_LOSS: i32 = 4 * DISC;

/// What a unit of [`weighted_mobility`] weighs against the value, in hundredths of a disc.
/// A solve needs the cheapest proof, while the midgame's bounds shift and it needs the best move.
const SOLVING_MOBILITY_WEIGHT: i32 = 8;
const MIDGAME_MOBILITY_WEIGHT: i32 = 2;

/// Above these depths, ranking looks one more move ahead for every few more to go.
const SOLVING_LOOK_AHEAD_FROM: u32 = 14;
const SOLVING_LOOK_AHEAD_STEP: u32 = 4;
const MIDGAME_LOOK_AHEAD_FROM: u32 = 5;
const MIDGAME_LOOK_AHEAD_STEP: u32 = 4;

/// A legal move.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    flips: Bitboard,
    pub(super) square: Square,
    /// A lower cost comes first.
    cost: i32,
    /// It is first searched this many moves less deep.
    pub(super) reduction: u8,
}

/// Boards that no game reaches can have more moves than any that does.
pub(super) type Candidates = ArrayVec<Candidate, 64>;

impl Candidate {
    #[inline(always)]
    pub(super) fn step(&self, board: Board) -> Step {
        Step::place_unchecked(board, self.square, self.flips)
    }

    #[inline(always)]
    pub(super) fn after(&self, board: Board) -> Board {
        board.play_unchecked(self.square, self.flips)
    }
}

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    #[inline(always)]
    pub(super) fn candidate(&self, board: Board, square: Square) -> Candidate {
        Candidate { flips: self.kernel.flips(board, square), square, cost: 0, reduction: 0 }
    }

    /// Every move of a node, with the hash move first.
    pub(super) fn ordered_moves(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
    ) -> Result<Candidates, Stopped> {
        self.kernel.enter(
            #[inline(always)]
            || {
                let mut candidates = Candidates::new();
                for square in self.kernel.legal_squares(node.board) {
                    candidates.push(self.candidate(node.board, square));
                }
                self.order_moves(node, window, &mut candidates)?;
                let hash_move = self.shared.table.probe(node.board).and_then(|entry| entry.best());
                put_first(&mut candidates, hash_move);
                Ok(candidates)
            },
        )
    }

    /// A large node of an exact solve that has no hash move gets one from a selective solve.
    #[inline(always)]
    pub(super) fn internal_iterative_deepening(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
    ) -> Result<Option<Square>, Stopped> {
        let Draft { depth, selectivity } = window.draft;
        if !window.is_endgame
            || selectivity != Selectivity::OFF
            || depth < IID_EMPTIES
            || self.shared.margins.is_none()
        {
            return Ok(None);
        }
        let draft = Draft { depth, selectivity: Selectivity::default() };
        self.scout(node, NullWindow { draft, ..window })?;
        Ok(self.shared.table.probe(node.board).and_then(|entry| entry.best()))
    }

    /// A good move is one after which the opponent stands badly. A cheap one leaves few replies.
    #[inline(always)]
    pub(super) fn order_moves(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
        candidates: &mut [Candidate],
    ) -> Result<(), Stopped> {
        if candidates.len() < 2 {
            return Ok(());
        }
        let look_ahead = self.look_ahead_for_ordering(window);
        let weight =
            if window.is_endgame { SOLVING_MOBILITY_WEIGHT } else { MIDGAME_MOBILITY_WEIGHT };

        // The boards of the smallest nodes are seldom in the evaluator's cache, and most need no value.
        let is_lazy = window.is_endgame && look_ahead == Some(0);
        for index in 0..candidates.len() {
            let candidate = &mut candidates[index];
            let after = candidate.after(node.board);
            candidate.cost =
                weight * weighted_mobility(after, self.kernel.legal_squares(after)) as i32;
            if let Some(depth) = look_ahead.filter(|_| !is_lazy) {
                let draft = Draft { depth, ..window.draft };
                let step = candidate.step(node.board);
                let value = -self.rough_value(node, &step, draft, HOPELESS - window.alpha)?;
                candidate.cost -= merit(value, window);
            }
            insert_last(&mut candidates[..=index]);
        }
        if is_lazy {
            self.evaluate_lazily(node, window, candidates);
        }
        Ok(())
    }

    /// Lazy evaluation of moves that are sorted by freedom: one gets a value only if that could put it first.
    #[inline(always)]
    fn evaluate_lazily(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
        candidates: &mut [Candidate],
    ) {
        let expected = self.estimate(node).score;
        if expected < window.alpha - EXPECTED_FAILURE {
            return;
        }
        let most = merit(expected + MOST_SURPRISE, window);
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            let value = if index == 0 || candidate.cost - most < candidates[0].cost {
                self.count_node();
                -self.estimate_child(node, &candidate.step(node.board)).score
            } else {
                expected - USUAL_LOSS
            };
            candidates[index].cost -= merit(value, window);
            insert_last(&mut candidates[..=index]);
        }
    }

    /// How deep to search each child just to rank it. Larger trees deserve more.
    #[inline(always)]
    fn look_ahead_for_ordering(&self, window: NullWindow) -> Option<u32> {
        let depth = window.draft.depth;
        if !window.is_endgame {
            Some(depth.saturating_sub(MIDGAME_LOOK_AHEAD_FROM) / MIDGAME_LOOK_AHEAD_STEP)
        } else if self.shared.guided && depth > endgame::MAX_EMPTIES {
            Some(depth.saturating_sub(SOLVING_LOOK_AHEAD_FROM) / SOLVING_LOOK_AHEAD_STEP)
        } else {
            None
        }
    }

    #[inline(always)]
    fn rough_value(
        &mut self,
        node: &Node<E::State>,
        step: &Step,
        draft: Draft,
        ceiling: i32,
    ) -> Result<i32, Stopped> {
        if draft.depth == 0 {
            self.count_node();
            return Ok(self.estimate_child(node, step).score);
        }
        let child = self.child(node, step);
        match draft.depth {
            ..=horizon::DEPTH => Ok(self.near_horizon(&child, draft, -INFINITY, ceiling)),
            _ => {
                self.principal_variation_search(&child, draft, -INFINITY, ceiling, &mut Line::new())
            }
        }
    }
}

#[inline(always)]
pub(super) fn put_first(candidates: &mut [Candidate], square: Option<Square>) {
    if let Some(index) = candidates.iter().position(|candidate| Some(candidate.square) == square) {
        candidates[..=index].rotate_right(1);
    }
}

/// What a move's value takes off its cost.
#[inline(always)]
fn merit(value: i32, window: NullWindow) -> i32 {
    let excess = if window.is_endgame { value - window.alpha - AMPLE } else { 0 };
    value - excess.max(0) / 2
}

/// One step of an insertion sort, which is the fastest for so few moves.
#[inline(always)]
fn insert_last(candidates: &mut [Candidate]) {
    let mut place = candidates.len() - 1;
    let last = candidates[place];
    while place > 0 && candidates[place - 1].cost > last.cost {
        candidates[place] = candidates[place - 1];
        place -= 1;
    }
    candidates[place] = last;
}

/// How much choice the mover has, given its legal squares. A move that leaves little is usually good.
///
/// A square counts more if its disc is likely to stay, and an empty one beside the opponent may become legal.
#[inline(always)]
fn weighted_mobility(board: Board, squares: Bitboard) -> u32 {
    16 * squares.count()
        + 8 * (squares & Bitboard::EDGES).count()
        + 20 * (squares & Bitboard::CORNERS).count()
        + 13 * (squares & endgame::holes(board.empties())).count()
        + 7 * (board.opponent().neighbors() & board.empties()).count()
}
