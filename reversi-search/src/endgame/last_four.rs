//! Three or four empty squares.
//!
//! The flips of all of them are worked out first. The CPU overlaps those, so
//! it is quicker than finding the legal squares and then flipping one by one.
//! Their order hardly changes the nodes.

use reversi_core::{Bitboard, Board, simd::Kernel};

use super::{Area, Endgame, NO_SCORE, lowest, reply_alpha};

impl<K: Kernel, A: Area> Endgame<'_, K, A> {
    #[inline(always)]
    pub(super) fn few_empties<const EMPTIES: usize>(
        &mut self,
        board: Board,
        empties: Bitboard,
        alpha: i32,
    ) -> i32 {
        self.nodes += 1;
        if EMPTIES == 4
            && let Some(ceiling) = self.stability_cutoff(board, 4, alpha)
        {
            return ceiling;
        }
        let mut moves = [(Bitboard::EMPTY, lowest(empties)); EMPTIES];
        let mut legal = 0u32;
        let mut rest = empties;
        for (index, entry) in moves.iter_mut().enumerate() {
            let square = lowest(rest);
            rest ^= square;
            *entry = (self.kernel.flips(board, square), square);
            legal |= u32::from(entry.0.any()) << index;
        }
        if legal == 0 {
            return self.pass_or_finish(board, Bitboard::EMPTY, alpha);
        }

        let mut best = NO_SCORE;
        loop {
            let (flips, square) = moves[(legal.trailing_zeros() as usize).min(EMPTIES - 1)];
            legal &= legal - 1;
            let (after, empties) = (board.play_unchecked(square, flips), empties ^ square);
            best = best.max(-if EMPTIES == 3 {
                self.nodes += 1;
                self.two_empties(after, empties)
            } else {
                self.few_empties::<3>(after, empties, reply_alpha(alpha))
            });
            if (best > alpha) | (legal == 0) {
                return best;
            }
        }
    }
}
