use reversi_core::{Bitboard, Board, Rules, Square, sized};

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

    /// A square has the value of the one that is as far from the nearest edges, or of a central one.
    fn sized_value(&self, board: &sized::Board) -> Option<f64> {
        let side = board.size().get();
        let fit = |index: usize| {
            if index < side / 2 { index.min(3) } else { 7 - (side - 1 - index).min(3) }
        };
        let value = |square: sized::Square| self.rows[fit(square.row())][fit(square.column())];
        let sum = |discs: sized::Set| discs.into_iter().map(value).sum::<f64>();
        Some(sum(board.mover()) - sum(board.opponent()))
    }
}
