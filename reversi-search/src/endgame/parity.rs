//! Five empty squares: no sorting and no table.
//!
//! The last disc placed in a region tends to stay, so moves in quadrants with
//! an odd number of empty squares come first, unless they give away a corner.
//! Of those, a hole is the safest.

use reversi_core::{Bitboard, Board, Square, simd::Kernel};

use super::{Area, Endgame, NO_SCORE, lowest, reply_alpha};

pub(super) const EMPTIES: u32 = 5;

const TOP_LEFT: u64 = 0x0f0f_0f0f;

#[inline(always)]
pub(crate) fn quadrant(square: Square) -> Bitboard {
    Bitboard(TOP_LEFT << (square.index() & Square::E5.index()))
}

/// The squares of the quadrants that hold an odd number of these.
#[inline(always)]
pub(crate) fn odd_quadrants(empties: Bitboard) -> Bitboard {
    let mut odd = Bitboard::EMPTY;
    for corner in Bitboard::CORNERS {
        odd.0 |= quadrant(corner).0 * u64::from((empties & quadrant(corner)).count() % 2);
    }
    odd
}

/// The squares without an empty neighbour.
#[inline(always)]
pub(crate) fn holes(empties: Bitboard) -> Bitboard {
    !empties.neighbors()
}

/// The squares that may give a corner away.
#[inline(always)]
pub(super) fn beside_empty_corners(area: impl Area, empties: Bitboard) -> Bitboard {
    (empties & area.corners()).neighbors()
}

/// Picking squares by class, without a branch for the CPU to mispredict.
trait Prefer {
    /// The squares that are in `class`, or all of them if none is.
    fn prefer(self, class: Bitboard) -> Bitboard;
}

impl Prefer for Bitboard {
    #[inline(always)]
    fn prefer(self, class: Bitboard) -> Bitboard {
        std::hint::select_unpredictable((self & class).any(), self & class, self)
    }
}

impl<K: Kernel, A: Area> Endgame<'_, K, A> {
    /// `squares` are the legal ones, and `odd` the quadrants with an odd number of empties.
    #[inline(always)]
    pub(super) fn by_parity(
        &mut self,
        board: Board,
        mut squares: Bitboard,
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
                if let Some(ceiling) = self.stability_cutoff(board, EMPTIES, alpha) {
                    return ceiling;
                }

                let empties = self.area.empties(board);
                let (safe, holes) = (!beside_empty_corners(self.area, empties), holes(empties));
                let mut best = NO_SCORE;
                loop {
                    let square = lowest(squares.prefer(safe).prefer(odd).prefer(holes));
                    squares ^= square;
                    let after = board.play_unchecked(square, self.kernel.flips(board, square));
                    best = best.max(-self.few_empties::<4>(
                        after,
                        empties ^ square,
                        reply_alpha(alpha),
                    ));
                    if best > alpha || squares.is_empty() {
                        return best;
                    }
                }
            },
        )
    }
}
