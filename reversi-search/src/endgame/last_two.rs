//! One or two empty squares.
//!
//! Here a mispredicted branch costs more than the work that it would skip, so
//! both orders of play are worked out in full, without branches.

use std::hint::select_unpredictable;

use reversi_core::{Bitboard, Board, Square, simd::Kernel};

use super::{Area, Endgame, NO_SCORE, lowest};

impl<K: Kernel, A: Area> Endgame<'_, K, A> {
    /// The exact score. `empties` are the board's, which the caller knows before it knows the board.
    #[inline(always)]
    pub(super) fn two_empties(&self, board: Board, empties: Bitboard) -> i32 {
        let first = lowest(empties);
        let second = lowest(empties ^ first);
        match self.better_of_two(board, first, second) {
            NO_SCORE => match self.better_of_two(board.swapped(), first, second) {
                NO_SCORE => self.area.final_score(board),
                score => -score,
            },
            score => score,
        }
    }

    #[inline(always)]
    fn better_of_two(&self, board: Board, first: Square, second: Square) -> i32 {
        self.score_of(board, first, second).max(self.score_of(board, second, first))
    }

    #[inline(always)]
    fn score_of(&self, board: Board, square: Square, last: Square) -> i32 {
        let flips = self.kernel.flips(board, square);
        let score = -self.one_empty(board.play_unchecked(square, flips), last);
        select_unpredictable(flips.any(), score, NO_SCORE)
    }

    /// The exact score, with one square left.
    #[inline(always)]
    pub(super) fn one_empty(&self, board: Board, last: Square) -> i32 {
        if A::IS_STANDARD {
            return count_last_flips(board.mover(), last);
        }
        let (own, other) =
            (self.kernel.flips(board, last), self.kernel.flips(board.swapped(), last));
        if own.any() {
            -self.area.final_score(board.play_unchecked(last, own))
        } else if other.any() {
            self.area.final_score(board.swapped().play_unchecked(last, other))
        } else {
            self.area.final_score(board)
        }
    }
}

/// The exact score for a mover with these discs. The opponent has all the others.
#[inline(always)]
fn count_last_flips(own: Bitboard, square: Square) -> i32 {
    let Lines { diagonals, flips } = &LINES[square.index()];
    let by_column = |line: u64| line.wrapping_mul(COLUMN_A) >> 56;
    let lines = [
        own.0 >> (8 * square.row()) & 0xff,
        (own.0 >> square.column() & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56,
        by_column(own.0 & diagonals[0]),
        by_column(own.0 & diagonals[1]),
    ];
    let on_line = |line: usize| i32::from(flips[line][lines[line] as usize]);
    let both = on_line(0) + on_line(1) + on_line(2) + on_line(3);
    let (won, lost) = (both & 0xff, both >> 8);

    let discs = own.count() as i32;
    // If neither side can move, the empty square goes to the winner.
    let after_pass = select_unpredictable(lost > 0, discs - lost, discs + discs / 32);
    2 * select_unpredictable(won > 0, discs + 1 + won, after_pass) - 64
}

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// With one square empty, the mover's discs determine the board. So each of the
/// four lines through the square is one byte, and its flips are a table lookup.
struct Lines {
    diagonals: [u64; 2],
    /// For the row, the column and the diagonals: the discs that the mover
    /// would flip, and above them in the high byte those that the opponent would.
    flips: [[u16; 256]; 4],
}

#[allow(long_running_const_eval)]
static LINES: [Lines; 64] = {
    let mut table = [const { Lines { diagonals: [0; 2], flips: [[0; 256]; 4] } }; 64];
    let mut index = 0;
    while index < 64 {
        let (column, row) = (index % 8, index / 8);
        let diagonals = [diagonal(column, row, 1), diagonal(column, row, -1)];
        let flips = [
            line_flips(column, 0xff),
            line_flips(row, 0xff),
            line_flips(column, diagonals[0].wrapping_mul(COLUMN_A) >> 56),
            line_flips(column, diagonals[1].wrapping_mul(COLUMN_A) >> 56),
        ];
        table[index] = Lines { diagonals, flips };
        index += 1;
    }
    table
};

const fn diagonal(column: usize, row: usize, slope: i32) -> u64 {
    let (mut squares, mut x) = (0, 0);
    while x < 8 {
        let y = row as i32 + slope * (x - column as i32);
        if 0 <= y && y < 8 {
            squares |= 1 << (8 * y + x);
        }
        x += 1;
    }
    squares
}

/// `on_board` has the places that the line covers.
const fn line_flips(place: usize, on_board: u64) -> [u16; 256] {
    const fn count(own: u64, place: usize) -> u16 {
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let upward = if above == 0 { 0 } else { above.trailing_zeros() };
        let downward = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        (upward + downward) as u16
    }

    let (mut table, mut own) = ([0; 256], 0);
    while own < 256 {
        table[own as usize] = count(own, place) | count(!own & on_board, place) << 8;
        own += 1;
    }
    table
}
