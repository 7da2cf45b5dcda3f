//! Seven empty squares and more: fastest first, with a small table.

use arrayvec::ArrayVec;
use reversi_core::{Bitboard, Board, Square, simd::Kernel};

use super::{Endgame, MAX_EMPTIES, NO_SCORE, parity, reply_alpha, stability_cutoff};

/// How much choice the mover has. A move that leaves little is usually good,
/// and its proof is small. Each legal square counts 16, and a corner twice.
#[inline(always)]
pub(crate) fn freedom(board: Board, squares: Bitboard) -> i32 {
    let potential = board.opponent().neighbors() & board.empties();
    (16 * (squares.count() + (squares & Bitboard::CORNERS).count()) + 4 * potential.count()) as i32
}

#[derive(Clone, Copy)]
struct Candidate {
    after: Board,
    replies: Bitboard,
    cost: i32,
    square: Square,
}

impl<K: Kernel> Endgame<'_, K> {
    /// `squares` are the legal ones, and `odd` the quadrants with an odd number of empties.
    #[inline(always)]
    pub(super) fn sorted(
        &mut self,
        board: Board,
        squares: Bitboard,
        odd: Bitboard,
        alpha: i32,
    ) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if squares.is_empty() {
                    return self.pass_or_finish(board, alpha);
                }
                let mut known = self.cache.probe(board);
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                }
                if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                if let Some(ceiling) = stability_cutoff(board, board.empties().count(), alpha) {
                    return ceiling;
                }

                let (score, square) = self.best_sorted(board, squares, odd, alpha, known.best);
                if score > alpha {
                    (known.lower, known.best) = (score as i8, square);
                } else {
                    known.upper = score as i8;
                }
                self.cache.store(known);
                score
            },
        )
    }

    #[inline(always)]
    fn best_sorted(
        &mut self,
        board: Board,
        squares: Bitboard,
        odd: Bitboard,
        alpha: i32,
        remembered: Option<Square>,
    ) -> (i32, Option<Square>) {
        let mut candidates = ArrayVec::<Candidate, { MAX_EMPTIES as usize }>::new();
        for square in squares {
            let after = board.play_unchecked(square, self.kernel.flips(board, square));
            let replies = self.kernel.legal_squares(after);
            let cost = freedom(after, replies)
                - 8 * i32::from(odd.contains(square))
                - 16 * i32::from(Bitboard::CORNERS.contains(square))
                - 1024 * i32::from(remembered == Some(square));
            candidates.push(Candidate { after, replies, cost, square });
        }

        let mut best = NO_SCORE;
        // The first move usually settles it, so sorting all of them would be wasted.
        while let Some(cheapest) = (0..candidates.len()).min_by_key(|&index| candidates[index].cost)
        {
            let Candidate { after, replies, square, .. } = candidates.swap_remove(cheapest);
            let odd = odd ^ parity::quadrant(square);
            let score = -if after.empties().count() == parity::MAX_EMPTIES {
                self.by_parity::<{ parity::MAX_EMPTIES }>(after, replies, odd, reply_alpha(alpha))
            } else {
                self.sorted(after, replies, odd, reply_alpha(alpha))
            };
            if score > alpha {
                return (score, Some(square));
            }
            best = best.max(score);
        }
        (best, None)
    }
}
