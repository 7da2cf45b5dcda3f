//! The last two moves before the evaluator speaks. Tables and sorting would cost more than they save.

use reversi_core::{Bitboard, Evaluator, Step, simd::Kernel};

use super::{Node, Worker};
use crate::{
    endgame::Prefer,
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
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        match depth {
            0 => self.kernel.enter(
                #[inline(always)]
                || self.leaf(node),
            ),
            1 => self.look_ahead::<1>(node, alpha, beta),
            _ => self.look_ahead::<2>(node, alpha, beta),
        }
    }

    #[inline(always)]
    fn leaf(&mut self, node: &Node<E::State>) -> i32 {
        self.count_node();
        if self.kernel.legal_squares(node.board).is_empty() && node.board.is_over() {
            return units::final_score(node.board);
        }
        self.estimate(node)
    }

    #[inline(always)]
    fn look_ahead<const PLIES: u32>(
        &mut self,
        node: &Node<E::State>,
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
                        Some(passed) => -self.look_ahead::<PLIES>(&passed, -beta, -alpha),
                        None => units::final_score(node.board),
                    };
                }

                let mut best = -INFINITY;
                while let Some(square) =
                    squares.prefer(!Bitboard::NEAR_CORNERS).prefer(Bitboard::CORNERS).first()
                {
                    squares ^= square;
                    let flips = self.kernel.flips(node.board, square);
                    let child = self.child(node, &Step::place_unchecked(node.board, square, flips));
                    best = best.max(match PLIES {
                        1 => -self.leaf(&child),
                        _ => -self.look_ahead::<1>(&child, -beta, -alpha.max(best)),
                    });
                    if best >= beta {
                        break;
                    }
                }
                best
            },
        )
    }
}
