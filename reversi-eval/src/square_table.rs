use reversi_core::{Bitboard, Board, Square};

use crate::Feature;

/// A value for each square: the sum over the mover's discs less that over the opponent's.
///
/// Files call this feature `squares`. The default table prizes corners and
/// shuns the squares next to them.
#[derive(Clone, Debug, PartialEq)]
pub struct SquareTable {
    rows: [[f64; 8]; 8],
}

impl SquareTable {
    pub(crate) const NAME: &str = "squares";

    /// A table from its rows, with a1 first.
    pub fn new(rows: [[f64; 8]; 8]) -> SquareTable {
        SquareTable { rows }
    }

    /// The rows, with a1 first.
    pub fn rows(&self) -> &[[f64; 8]; 8] {
        &self.rows
    }

    fn sum(&self, discs: Bitboard) -> f64 {
        discs.into_iter().map(|square: Square| self.rows[square.row()][square.column()]).sum()
    }
}

impl Default for SquareTable {
    fn default() -> SquareTable {
        const QUADRANT: [[f64; 4]; 4] = [
            [9.0, -1.5, 0.8, 0.4],
            [-1.5, -3.5, -0.3, -0.2],
            [0.8, -0.3, 0.1, 0.0],
            [0.4, -0.2, 0.0, 0.0],
        ];

        let fold = |index: usize| index.min(7 - index);
        SquareTable::new(std::array::from_fn(|row| {
            std::array::from_fn(|column| QUADRANT[fold(row)][fold(column)])
        }))
    }
}

impl Feature for SquareTable {
    fn name(&self) -> &str {
        SquareTable::NAME
    }

    fn value(&self, board: &Board) -> f64 {
        self.sum(board.mover()) - self.sum(board.opponent())
    }
}
