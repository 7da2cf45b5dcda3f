//! The last two moves before the evaluator speaks. Tables and sorting would cost more than they save.

use reversi_core::{Bitboard, Board, Evaluator, Step, simd::Kernel};

use super::{Node, Worker};
use crate::{
    Selectivity,
    endgame::Prefer,
    table::Draft,
    units::{self, INFINITY},
};

/// The greatest depth that this file handles.
pub(super) const DEPTH: u32 = 2;

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    /// Fail-soft alpha-beta to a depth of at most [`DEPTH`].
    #[inline(always)]
    pub(super) fn near_horizon(
        &mut self,
        node: &Node<E::State>,
        draft: Draft,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        match draft.depth {
            0 => self.kernel.enter(
                #[inline(always)]
                || match self.visit_leaf(node.board) {
                    Some(score) => score,
                    None => self.estimate(node).score,
                },
            ),
            1 => self.look_ahead::<1>(node, draft.selectivity, alpha, beta),
            _ => self.look_ahead::<2>(node, draft.selectivity, alpha, beta),
        }
    }

    /// Counts a leaf, and gives its score if the game is over.
    #[inline(always)]
    fn visit_leaf(&mut self, board: Board) -> Option<i32> {
        self.count_node();
        (self.kernel.legal_squares(board).is_empty() && board.is_over())
            .then(|| units::final_score(board))
    }

    #[inline(always)]
    fn look_ahead<const PLIES: u32>(
        &mut self,
        node: &Node<E::State>,
        selectivity: Selectivity,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.count_node();
                let mut squares = self.kernel.legal_squares(node.board);
                if squares.is_empty() {
                    return match self.pass(node) {
                        Some(passed) => {
                            -self.look_ahead::<PLIES>(&passed, selectivity, -beta, -alpha)
                        }
                        None => units::final_score(node.board),
                    };
                }
                if let Some(score) =
                    self.futility(node, Draft { depth: PLIES, selectivity }, alpha, beta)
                {
                    return score;
                }

                let mut best = -INFINITY;
                while let Some(square) =
                    squares.prefer(!Bitboard::NEAR_CORNERS).prefer(Bitboard::CORNERS).first()
                {
                    squares ^= square;
                    let step = Step::place_unchecked(
                        node.board,
                        square,
                        self.kernel.flips(node.board, square),
                    );
                    let value = match PLIES {
                        1 => match self.visit_leaf(*step.after()) {
                            Some(score) => score,
                            None => self.estimate_child(node, &step).score,
                        },
                        _ => self.look_ahead::<1>(
                            &self.child(node, &step),
                            selectivity,
                            -beta,
                            -alpha.max(best),
                        ),
                    };
                    best = best.max(-value);
                    if best >= beta {
                        break;
                    }
                }
                best
            },
        )
    }
}
