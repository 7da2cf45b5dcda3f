//! Features of who can move where, which no small group of squares can see.

use reversi_core::{Bitboard, Board, simd::Kernel};

/// One for the whole board and one for each quadrant.
pub(super) const FEATURES: usize = 5;

/// Each side's view of a feature is a number below this.
const VIEWS: usize = 32;
/// The whole board's table, then one for each number of empty squares in a quadrant.
const TABLES: usize = 1 + MAX_EMPTIES + 1;
const MAX_EMPTIES: usize = 9;

pub(super) const SLOTS: usize = TABLES * VIEWS * VIEWS;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

#[inline(always)]
pub(super) fn slots<K: Kernel>(kernel: K, board: Board) -> [usize; FEATURES] {
    let (ours, theirs) = (kernel.legal_squares(board), kernel.legal_squares(board.swapped()));
    let up_to = |most: usize, squares: Bitboard| (squares.count() as usize).min(most);
    let slot = |table: usize, ours: usize, theirs: usize| (table * VIEWS + ours) * VIEWS + theirs;

    let mut slots = [slot(0, up_to(VIEWS - 1, ours), up_to(VIEWS - 1, theirs)); FEATURES];
    for (feature, quadrant) in slots[1..].iter_mut().zip(QUADRANTS) {
        let quadrant = Bitboard(quadrant);
        let view = |own: Bitboard, other: Bitboard| {
            let own = own & quadrant;
            8 * up_to(3, own & !Bitboard::NEAR_CORNERS)
                + 2 * up_to(3, own & !other)
                + up_to(1, own & Bitboard::CORNERS)
        };
        *feature = slot(
            1 + up_to(MAX_EMPTIES, board.empties() & quadrant),
            view(ours, theirs),
            view(theirs, ours),
        );
    }
    slots
}

/// The slot of the same situation with the sides swapped.
pub(super) fn swapped(slot: usize) -> usize {
    let (table, ours, theirs) = (slot / (VIEWS * VIEWS), slot / VIEWS % VIEWS, slot % VIEWS);
    (table * VIEWS + theirs) * VIEWS + ours
}
