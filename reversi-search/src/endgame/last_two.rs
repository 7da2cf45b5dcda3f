//! One or two empty squares: trying each is quicker than generating moves.

use reversi_core::{Bitboard, Board, Square, simd::Kernel};

use super::{Endgame, NO_SCORE};

impl<K: Kernel> Endgame<'_, K> {
    #[inline(always)]
    pub(super) fn two_empties(&mut self, board: Board, alpha: i32) -> i32 {
        self.nodes += 1;
        let mut best = NO_SCORE;
        for square in board.empties() {
            let flips = self.kernel.flips(board, square);
            if flips.any() {
                best = best.max(-self.one_empty(board.play_unchecked(square, flips)));
                if best > alpha {
                    return best;
                }
            }
        }
        if best == NO_SCORE { self.pass_or_finish(board, alpha) } else { best }
    }

    #[inline(always)]
    pub(super) fn one_empty(&mut self, board: Board) -> i32 {
        self.nodes += 1;
        let Some(square) = board.empties().first() else { return board.final_score().get() };
        let discs = board.mover().count() as i32;
        let discs = match count_last_flips(board.mover(), square) {
            0 => match count_last_flips(board.opponent(), square) {
                // The empty square goes to the winner.
                0 => discs + i32::from(discs >= 32),
                lost => discs - lost,
            },
            won => discs + 1 + won,
        };
        2 * discs - 64
    }
}

/// With one square empty, a side's own discs determine the board. So each of the
/// four lines through the square is one byte, and its flips are a table lookup.
#[inline(always)]
fn count_last_flips(own: Bitboard, square: Square) -> i32 {
    const COLUMN_A: u64 = 0x0101_0101_0101_0101;

    let (column, row) = (square.column(), square.row());
    let by_column = |line: u64| (line.wrapping_mul(COLUMN_A) >> 56) as usize;
    let [diagonal, anti_diagonal] = DIAGONALS[square.index()];
    let vertical = (own.0 >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;

    let across = &LINE_FLIPS[column];
    i32::from(
        across[usize::from((own.0 >> (8 * row)) as u8)]
            + across[by_column(own.0 & diagonal)]
            + across[by_column(own.0 & anti_diagonal)]
            + LINE_FLIPS[row][vertical as usize],
    )
}

/// The discs flipped by playing at `[place]` on a full line where the player holds `[own]`.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let upward = if above == 0 { 0 } else { usize::trailing_zeros(above) };
        let downward = if below == 0 { 0 } else { place as u32 - 1 - usize::ilog2(below) };
        table[place][own] = (upward + downward) as u8;
        index += 1;
    }
    table
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (from, to) = (Square::ALL[index / 64], Square::ALL[index % 64]);
        if from.column() + to.row() == to.column() + from.row() {
            table[from.index()][0] |= 1 << to.index();
        }
        if from.column() + from.row() == to.column() + to.row() {
            table[from.index()][1] |= 1 << to.index();
        }
        index += 1;
    }
    table
};
