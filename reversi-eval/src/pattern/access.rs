//! Features of who can move where, which no small group of squares can see.

use reversi_core::{Bitboard, Board, simd::Kernel};

/// The whole board has one feature, and so has each quadrant.
pub(super) const FEATURES: usize = 5;

/// Each side's view of a feature is a number below this.
const VIEWS: usize = 32;
/// The whole board's table, then one for each number of empty squares in a quadrant.
const TABLES: usize = 1 + MAX_EMPTIES + 1;
const MAX_EMPTIES: usize = 9;

pub(super) const SLOTS: usize = TABLES * VIEWS * VIEWS;

/// A 1 for each quadrant, in a word that gives each 16 bits.
const EACH: u64 = 0x0001_0001_0001_0001;

#[inline(always)]
pub(super) fn slots<K: Kernel>(kernel: K, board: Board) -> [usize; FEATURES] {
    let (ours, theirs) = (kernel.legal_squares(board), kernel.legal_squares(board.swapped()));
    let view = |own: Bitboard, other: Bitboard| {
        8 * count_by_quadrant(own & !Bitboard::NEAR_CORNERS, 3)
            + 2 * count_by_quadrant(own & !other, 3)
            + corners_by_quadrant(own)
    };
    let slot =
        |table: u64, ours: u64, theirs: u64| (table * VIEWS as u64 + ours) * VIEWS as u64 + theirs;
    let total = |squares: Bitboard| u64::from(squares.count()).min(VIEWS as u64 - 1);

    let tables = EACH + count_by_quadrant(board.empties(), MAX_EMPTIES as u64);
    let quadrants = slot(tables, view(ours, theirs), view(theirs, ours));
    let quadrant = |index: u32| usize::from((quadrants >> (16 * index)) as u16);
    [
        usize::from(slot(0, total(ours), total(theirs)) as u16),
        quadrant(0),
        quadrant(1),
        quadrant(2),
        quadrant(3),
    ]
}

/// The number of squares in each quadrant, but no more than `most`.
#[inline(always)]
fn count_by_quadrant(Bitboard(squares): Bitboard, most: u64) -> u64 {
    const LEFT: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    const FIRST_ROWS: u64 = 0x0000_ffff_0000_ffff;

    let pairs = squares - (squares >> 1 & 0x5555_5555_5555_5555);
    let half_rows = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let halves = (half_rows + (half_rows >> 16)) & FIRST_ROWS;
    let halves = (halves | halves << 12) & LEFT;
    let counts = (halves + (halves >> 8)) & (0xff * EACH);
    let excess = ((counts + (31 - most) * EACH) >> 5 & EACH) * 0xff;
    counts & !excess | (most * EACH) & excess
}

#[inline(always)]
fn corners_by_quadrant(Bitboard(squares): Bitboard) -> u64 {
    squares & 1 | (squares & 1 << 7) << 9 | (squares & 1 << 56) >> 24 | (squares & 1 << 63) >> 15
}

/// The slot of the same situation with the sides swapped.
pub(super) fn swapped(slot: usize) -> usize {
    let (table, ours, theirs) = (slot / (VIEWS * VIEWS), slot / VIEWS % VIEWS, slot % VIEWS);
    (table * VIEWS + theirs) * VIEWS + ours
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quadrants_count_as_they_would_one_by_one() {
        let quadrants = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];
        let scattered = (0..1000u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        for squares in scattered.flat_map(|bits| [bits, bits & bits << 7, !0]).map(Bitboard) {
            for (index, quadrant) in quadrants.into_iter().enumerate() {
                let inside = squares & Bitboard(quadrant);
                let part = |word: u64| u32::from((word >> (16 * index)) as u16);
                assert_eq!(part(count_by_quadrant(squares, 9)), inside.count().min(9));
                assert_eq!(
                    part(corners_by_quadrant(squares)),
                    (inside & Bitboard::CORNERS).count()
                );
            }
        }
    }
}
