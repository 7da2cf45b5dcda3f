//! Who may move where. It changes all over the board with each move, so it is read afresh.
//!
//! A configuration is a number in base 5 with a digit for each square: 0 for a disc, and for
//! an empty square 1, plus 1 if the mover may play there, plus 2 if the opponent may.

use reversi_core::{Board, simd::Kernel};

use super::shapes::{DISC_SHAPES, OFFSETS, SHAPES, TURNS};
use crate::configurations::Configurations;

/// The configuration of each shape after each turn, padded to fill a vector.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Access(pub(super) [u16; 16]);

/// What each set of squares in each row of the board adds to the configurations.
static BY_ROW: [[Access; 256]; 8] = {
    let mut table = [[Access([0; 16]); 256]; 8];
    let mut lane = 0;
    while lane < 4 * (SHAPES.len() - DISC_SHAPES) {
        let squares = SHAPES[DISC_SHAPES + lane / 4].squares;
        let mut case = 0;
        while case < 256 * squares.len() {
            let (digit, set) = (case / 256, case % 256);
            let square = squares[digit].transform(TURNS[lane % 4]).index();
            if set >> (square % 8) & 1 == 1 {
                table[square / 8][set].0[lane] += 5u16.pow(digit as u32);
            }
            case += 1;
        }
        lane += 1;
    }
    table
};

/// Reads a board, given the code path's way to add two sets of lanes.
#[inline(always)]
pub(super) fn read<K: Kernel>(
    kernel: K,
    board: &Board,
    add: impl Fn(Access, Access) -> Access,
) -> Access {
    let sets =
        [board.empties(), kernel.legal_squares(*board), kernel.legal_squares(board.swapped())];
    let mut sums = [Access([0; 16]); 3];
    for (sum, squares) in sums.iter_mut().zip(sets) {
        for (row, set) in BY_ROW.iter().zip(squares.0.to_le_bytes()) {
            *sum = add(*sum, row[usize::from(set)]);
        }
    }
    let [empty, ours, theirs] = sums;
    add(add(empty, ours), add(theirs, theirs))
}

/// Where the row for a shape after a turn stands in a table of all configurations.
#[inline(always)]
pub(super) fn slot(discs: &Configurations, access: &Access, shape: usize, turn: usize) -> usize {
    let configuration = match shape.checked_sub(DISC_SHAPES) {
        None => discs.0[4 * shape + turn],
        Some(index) => access.0[4 * index + turn],
    };
    OFFSETS[shape] + usize::from(configuration)
}
