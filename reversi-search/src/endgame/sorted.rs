//! Six empty squares and more: fastest first, with a small table.
//!
//! A node looks all its children up before it searches any, so they need not look themselves up.

use reversi_core::{
    Bitboard, Board, Square,
    simd::{Kernel, Siblings},
};

use super::{
    Area, Endgame, NO_SCORE, ProofSize, parity,
    queue::{Child, LaneQueue, MoveQueue, Slots},
    reply_alpha,
};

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
                if let Some(ceiling) = self.stability_cutoff(board, empties, alpha) {
                    return ceiling;
                }
                let score = match self.kernel.siblings(board, squares) {
                    Some(siblings) => self.rank_in_lanes(board, squares, &siblings, odd, alpha),
                    None => self.rank_one_by_one(board, squares, odd, alpha),
                };
                self.cache.store(board, empties, alpha, score);
                score
            },
        )
    }

    #[inline(always)]
    fn rank_one_by_one(
        &mut self,
        board: Board,
        squares: Bitboard,
        odd: Bitboard,
        alpha: i32,
    ) -> i32 {
        let left = self.area.empties(board).count() - 1;
        let proof_size = ProofSize::new(self.area, board, odd);
        let mut slots = Slots::<_, 16>::new();
        let (mut queue, mut best) = (MoveQueue::new(&mut slots), NO_SCORE);
        for square in squares {
            let (flips, replies) = self.kernel.flips_and_replies(board, square);
            if left > parity::EMPTIES
                && let Some(score) = self.known_score(board, square, flips, left, alpha)
            {
                if score > alpha {
                    return score;
                }
                best = best.max(score);
            } else {
                let replies = replies & self.area.squares();
                queue.push(
                    proof_size.after(square.into(), replies),
                    Child { square, flips, replies },
                );
            }
        }
        self.search_in_order(board, queue, odd, alpha, best)
    }

    /// This gives the same order, but with six empty squares it needs no loop to mispredict.
    #[inline(always)]
    fn rank_in_lanes(
        &mut self,
        board: Board,
        squares: Bitboard,
        siblings: &Siblings,
        odd: Bitboard,
        alpha: i32,
    ) -> i32 {
        let left = self.area.empties(board).count() - 1;
        let proof_size = ProofSize::new(self.area, board, odd);
        let (mut queue, mut best) = (LaneQueue::new(self.area, siblings, &proof_size), NO_SCORE);
        if left > parity::EMPTIES {
            for (lane, (square, &flips)) in squares.into_iter().zip(&siblings.flips).enumerate() {
                if let Some(score) = self.known_score(board, square, flips, left, alpha) {
                    if score > alpha {
                        return score;
                    }
                    best = best.max(score);
                    queue.remove(lane);
                }
            }
        }
        self.search_in_order(board, queue, odd, alpha, best)
    }

    /// A bound for a move from the table. It leaves `left` empty squares.
    #[inline(always)]
    fn known_score(
        &self,
        board: Board,
        square: Square,
        flips: Bitboard,
        left: u32,
        alpha: i32,
    ) -> Option<i32> {
        Some(-self.cache.probe(board.play_unchecked(square, flips), left, reply_alpha(alpha))?)
    }

    #[inline(always)]
    fn search_in_order(
        &mut self,
        board: Board,
        children: impl Iterator<Item = Child>,
        odd: Bitboard,
        alpha: i32,
        mut best: i32,
    ) -> i32 {
        let left = self.area.empties(board).count() - 1;
        for Child { square, flips, replies } in children {
            let (after, odd) =
                (board.play_unchecked(square, flips), odd ^ parity::quadrant(square));
            best = best.max(-if left == parity::EMPTIES {
                self.by_parity(after, replies, odd, reply_alpha(alpha))
            } else {
                self.sorted(after, replies, odd, reply_alpha(alpha))
            });
            if best > alpha {
                break;
            }
        }
        best
    }
}
