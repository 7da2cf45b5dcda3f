//! Ranking a node's moves, so that the one most likely to settle it cheaply comes first.

use arrayvec::ArrayVec;
use reversi_core::{Bitboard, Board, Evaluator, Square, Step, simd::Kernel};

use super::{Line, Node, Worker, horizon, scout::Question};
use crate::{
    endgame,
    stop::Stopped,
    table::Draft,
    units::{DISC, INFINITY},
};

/// From this many empty squares on, the evaluator's advice repays its cost.
const GUIDED_EMPTIES: u32 = 13;
/// A move that looks this much worse than alpha needs no finer score.
const HOPELESS: i32 = 10 * DISC;

/// A legal move.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    flips: Bitboard,
    pub(super) square: Square,
    /// Lower comes first.
    cost: i32,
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
        Candidate { flips: self.kernel.flips(board, square), square, cost: 0 }
    }

    /// Every move of a node, the table's choice first.
    pub(super) fn ranked_moves(
        &mut self,
        node: &Node<E::State>,
        question: Question,
    ) -> Result<Candidates, Stopped> {
        self.kernel.enter(
            #[inline(always)]
            || {
                let mut candidates = Candidates::new();
                for square in self.kernel.legal_squares(node.board) {
                    candidates.push(self.candidate(node.board, square));
                }
                self.rank(node, question, &mut candidates)?;
                let remembered = self.shared.table.probe(node.board).and_then(|entry| entry.best());
                if let Some(index) =
                    candidates.iter().position(|candidate| Some(candidate.square) == remembered)
                {
                    candidates[..=index].rotate_right(1);
                }
                Ok(candidates)
            },
        )
    }

    /// A good move is one after which the opponent stands badly. A cheap one leaves few replies.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        node: &Node<E::State>,
        question: Question,
        candidates: &mut [Candidate],
    ) -> Result<(), Stopped> {
        if candidates.len() < 2 {
            return Ok(());
        }
        let look_ahead = self.look_ahead_for_ranking(question);
        let crowding_weight = if question.is_endgame() { 12 } else { 3 };

        for index in 0..candidates.len() {
            let mut candidate = candidates[index];
            let after = candidate.after(node.board);
            candidate.cost =
                crowding_weight * endgame::freedom(after, self.kernel.legal_squares(after));
            if let Some(depth) = look_ahead {
                let child = self.child(node, &candidate.step(node.board));
                let draft = Draft { depth, ..question.draft };
                candidate.cost += self.rough_value(&child, draft, HOPELESS - question.alpha)?;
            }

            let mut place = index;
            while place > 0 && candidates[place - 1].cost > candidate.cost {
                candidates[place] = candidates[place - 1];
                place -= 1;
            }
            candidates[place] = candidate;
        }
        Ok(())
    }

    /// How deep to search each child just to rank it. Larger trees deserve more.
    #[inline(always)]
    fn look_ahead_for_ranking(&self, question: Question) -> Option<u32> {
        let depth = question.draft.depth;
        if !question.is_endgame() {
            Some(depth.saturating_sub(5) / 4)
        } else if self.shared.guided && depth >= GUIDED_EMPTIES {
            Some(depth.saturating_sub(16) / 3)
        } else {
            None
        }
    }

    #[inline(always)]
    fn rough_value(
        &mut self,
        node: &Node<E::State>,
        draft: Draft,
        ceiling: i32,
    ) -> Result<i32, Stopped> {
        match draft.depth {
            0 => {
                self.count_node();
                Ok(self.estimate(node))
            }
            1..=horizon::DEPTH => Ok(self.near_horizon(node, draft.depth, -INFINITY, ceiling)),
            _ => self.principal(node, draft, -INFINITY, ceiling, &mut Line::new()),
        }
    }
}
