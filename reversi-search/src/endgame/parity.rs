//! Three to six empty squares: no sorting and no table.
//!
//! The last disc placed in a region tends to stay, so moves in quadrants with
//! an odd number of empty squares come first.

use reversi_core::{Bitboard, Board, Square, simd::Kernel};

use super::{Endgame, NO_SCORE, Prefer, reply_alpha, stability_cutoff};

pub(super) const MAX_EMPTIES: u32 = 6;

/// With fewer empty squares, finding the stable discs takes longer than the search.
const STABILITY_EMPTIES: u32 = 5;

const TOP_LEFT: u64 = 0x0f0f_0f0f;

#[inline(always)]
pub(super) fn quadrant(square: Square) -> Bitboard {
    Bitboard(TOP_LEFT << (square.index() & Square::E5.index()))
}

/// The squares of the quadrants that hold an odd number of these.
#[inline(always)]
pub(super) fn odd_quadrants(empties: Bitboard) -> Bitboard {
    let mut odd = Bitboard::EMPTY;
    for corner in Bitboard::CORNERS {
        odd.0 |= quadrant(corner).0 * u64::from((empties & quadrant(corner)).count() % 2);
    }
    odd
}

impl<K: Kernel> Endgame<'_, K> {
    /// `squares` are the legal ones, and `odd` the quadrants with an odd number of empties.
    #[inline(always)]
    pub(super) fn by_parity<const EMPTIES: u32>(
        &mut self,
        board: Board,
        squares: Bitboard,
        odd: Bitboard,
        alpha: i32,
    ) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || self.best_by_parity::<EMPTIES>(board, squares, odd, alpha),
        )
    }

    #[inline(always)]
    fn best_by_parity<const EMPTIES: u32>(
        &mut self,
        board: Board,
        mut squares: Bitboard,
        odd: Bitboard,
        alpha: i32,
    ) -> i32 {
        self.nodes += 1;
        if squares.is_empty() {
            return self.pass_or_finish(board, alpha);
        }
        if EMPTIES >= STABILITY_EMPTIES
            && let Some(ceiling) = stability_cutoff(board, EMPTIES, alpha)
        {
            return ceiling;
        }

        let mut best = NO_SCORE;
        while let Some(square) = squares.prefer(odd).prefer(Bitboard::CORNERS).first() {
            squares ^= square;
            let after = board.play_unchecked(square, self.kernel.flips(board, square));
            let (odd, reply_alpha) = (odd ^ quadrant(square), reply_alpha(alpha));
            let score = -match EMPTIES {
                5 => self.few_empties::<4>(after, board.empties() ^ square, odd, reply_alpha),
                _ => self.by_parity::<5>(after, self.kernel.legal_squares(after), odd, reply_alpha),
            };
            if score > alpha {
                return score;
            }
            best = best.max(score);
        }
        best
    }
}
