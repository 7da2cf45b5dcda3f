//! Six empty squares and more: fastest first, with a small table.

use reversi_core::{Bitboard, Board, Square, simd::Kernel};

use super::{
    Endgame, NO_SCORE, parity, queue::MoveQueue, reply_alpha, stability::stability_cutoff,
};

/// Estimates how large the proof after each move of a board is. Few replies usually mean a small one.
///
/// Every further feature that saves nodes here costs as much time as it saves.
struct ProofSize {
    /// A disc in a corner or a hole is there to stay.
    lasting: Bitboard,
    /// In an odd quadrant, and not beside an empty corner.
    favoured: Bitboard,
}

impl ProofSize {
    #[inline(always)]
    fn new(board: Board, odd: Bitboard) -> ProofSize {
        ProofSize {
            lasting: Bitboard::CORNERS | parity::holes(board),
            favoured: odd & !parity::beside_empty_corners(board),
        }
    }

    #[inline(always)]
    fn after(&self, square: Square, replies: Bitboard) -> u32 {
        2 * replies.count()
            + 2 * (replies & self.lasting).count()
            + (replies & Bitboard::EDGES).count()
            + 2 * u32::from(!Bitboard::CORNERS.contains(square))
            + u32::from(!self.favoured.contains(square))
    }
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
                    return self.pass_or_finish(board, odd, alpha);
                }
                let empties = board.empties().count();
                let mut known = self.cache.probe(board, empties);
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                }
                if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                if let Some(ceiling) = stability_cutoff(board, empties, alpha) {
                    return ceiling;
                }

                let (score, square) = self.best_sorted(board, squares, odd, alpha, known.best);
                if score > alpha {
                    (known.lower, known.best) = (score as i8, square);
                } else {
                    known.upper = score as i8;
                }
                self.cache.store(board, empties, known);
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
        let left = board.empties().count() - 1;
        let proof_size = ProofSize::new(board, odd);
        let mut queue = MoveQueue::<_, 16>::new();
        for square in squares {
            let flips = self.kernel.flips(board, square);
            let after = board.play_unchecked(square, flips);
            if left > parity::EMPTIES {
                let floor = -i32::from(self.cache.probe(after, left).upper);
                if floor > alpha {
                    return (floor, Some(square));
                }
            }
            let replies = self.kernel.legal_squares(after);
            let cost = 1 + proof_size.after(square, replies);
            queue.push(cost * u32::from(remembered != Some(square)), (square, flips, replies));
        }

        let mut best = NO_SCORE;
        while let Some((square, flips, replies)) = queue.pop() {
            let (after, odd) =
                (board.play_unchecked(square, flips), odd ^ parity::quadrant(square));
            let score = -if left == parity::EMPTIES {
                self.by_parity(after, replies, odd, reply_alpha(alpha))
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
