//! Six empty squares and more: fastest first, with a small table.

use reversi_core::{Bitboard, Board, Square, simd::Kernel};

use super::{Area, Endgame, NO_SCORE, parity, queue::MoveQueue, reply_alpha};

/// Estimates how large the proof after each move of a board is. Few replies usually mean a small one.
///
/// Every further feature that saves nodes here costs as much time as it saves.
pub(crate) struct ProofSize<A> {
    area: A,
    /// A disc in a corner or a hole is there to stay.
    lasting: Bitboard,
    /// These squares lie in an odd quadrant, and not beside an empty corner.
    favoured: Bitboard,
}

impl<A: Area> ProofSize<A> {
    #[inline(always)]
    pub(crate) fn new(area: A, board: Board, odd: Bitboard) -> ProofSize<A> {
        let empties = area.empties(board);
        ProofSize {
            area,
            lasting: area.corners() | parity::holes(empties),
            favoured: odd & !parity::beside_empty_corners(area, empties),
        }
    }

    #[inline(always)]
    pub(crate) fn after(&self, square: Square, replies: Bitboard) -> u32 {
        2 * replies.count()
            + 2 * (replies & self.lasting).count()
            + (replies & self.area.edges()).count()
            + 2 * u32::from(!self.area.corners().contains(square))
            + u32::from(!self.favoured.contains(square))
    }
}

impl<K: Kernel, A: Area> Endgame<'_, K, A> {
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
                let empties = self.area.empties(board).count();
                let mut known = self.cache.probe(board, empties);
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                }
                if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                if let Some(ceiling) = Self::stability_cutoff(board, empties, alpha) {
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
        hash_move: Option<Square>,
    ) -> (i32, Option<Square>) {
        let left = self.area.empties(board).count() - 1;
        let proof_size = ProofSize::new(self.area, board, odd);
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
            let replies = self.legal_squares(after);
            let cost = 1 + proof_size.after(square, replies);
            queue.push(cost * u32::from(hash_move != Some(square)), (square, flips, replies));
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
