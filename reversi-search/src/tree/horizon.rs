//! The last two moves before the evaluator speaks. The table would cost more than it saves.
//! An estimate is so slow that it pays to rank even the last moves, by mobility.

use reversi_core::{Bitboard, Board, Evaluator, Square, Step, simd::Kernel};

use super::{Node, Worker};
use crate::{
    Selectivity,
    endgame::{MoveQueue, Slots},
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
                || match self.visit_leaf(node.board, self.kernel.legal_squares(node.board)) {
                    Some(score) => score,
                    None => self.estimate(node).score,
                },
            ),
            1 => self.look_ahead::<1>(node, draft.selectivity, alpha, beta),
            _ => self.look_ahead::<2>(node, draft.selectivity, alpha, beta),
        }
    }

    /// Counts a leaf with these legal squares, and gives its score if the game is over.
    #[inline(always)]
    fn visit_leaf(&mut self, board: Board, squares: Bitboard) -> Option<i32> {
        self.count_node();
        (squares.is_empty() && board.is_over()).then(|| units::final_score(board))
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
                let squares = self.kernel.legal_squares(node.board);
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

                let mut slots = Slots::<_, 64>::new();
                let mut queue = MoveQueue::new(&mut slots);
                for square in squares {
                    let (flips, replies) = self.kernel.flips_and_replies(node.board, square);
                    self.kernel
                        .prefetch(self.estimates.slot(node.board.play_unchecked(square, flips)));
                    queue.push(cost(square, replies), (square, flips, replies));
                }

                let mut best = -INFINITY;
                for (square, flips, replies) in queue {
                    let step = Step::place_unchecked(node.board, square, flips);
                    let value = match PLIES {
                        1 => match self.visit_leaf(*step.after(), replies) {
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

/// A move is likely to be good if it leaves few replies, takes a corner, and gives none away.
#[inline(always)]
fn cost(square: Square, replies: Bitboard) -> u32 {
    4 * replies.count()
        + 6 * (replies & Bitboard::CORNERS).count()
        + 5 * u32::from(!Bitboard::CORNERS.contains(square))
        + 5 * u32::from(Bitboard::NEAR_CORNERS.contains(square))
}
