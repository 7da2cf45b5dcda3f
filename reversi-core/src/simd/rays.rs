//! The lines that lead away from each square.

use crate::bitboard::{COLUMN_A, COLUMN_H};

/// The difference in bit number between neighbours on each of the four axes.
pub(crate) const STEPS: [u64; 4] = [1, 7, 8, 9];

/// For each axis, the squares that a run of flipped discs can hold.
/// Leaving out the outer columns keeps shifts from wrapping round the board.
pub(super) const FLIPPABLE: [u64; 4] = [INNER_COLUMNS, INNER_COLUMNS, !0, INNER_COLUMNS];

const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);

/// The eight rays from one square, which fill a cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards higher bit numbers, in the order of [`STEPS`].
    pub(super) rising: [u64; 4],
    /// Towards lower bit numbers.
    pub(super) falling: [u64; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (-1, 1), (0, 1), (1, 1)];

    let mut table = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
    let mut index = 0;
    while index < 4 * 64 {
        let (square, axis) = (index / 4, index % 4);
        let (across, down) = DIRECTIONS[axis];
        table[square].rising[axis] = ray(square, across, down);
        table[square].falling[axis] = ray(square, -across, -down);
        index += 1;
    }
    table
};

const fn ray(from: usize, across: i32, down: i32) -> u64 {
    let (mut column, mut row) = (from as i32 % 8 + across, from as i32 / 8 + down);
    let mut squares = 0;
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        squares |= 1 << (8 * row + column);
        column += across;
        row += down;
    }
    squares
}
