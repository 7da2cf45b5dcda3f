//! Who may move where. It changes all over the board with each move, so it is read afresh.
//!
//! A configuration is a number in base 5 with a digit for each square: 0 for a disc, and for
//! an empty square 1, plus 1 if the mover may play there, plus 2 if the opponent may.

use reversi_core::{Board, Square, Symmetry, simd::Kernel};

use super::shapes::Sight;

const LANES: usize = 4 * Sight::Access.most_quartets();

/// The configuration of each group of squares.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Access(pub(super) [u16; LANES]);

impl Access {
    const ZERO: Access = Access([0; LANES]);
}

/// What each set of squares in each row of the board adds to the configurations.
#[derive(Clone)]
pub(super) struct AccessGroups(Box<[[Access; 256]; 8]>);

impl AccessGroups {
    pub(super) fn none() -> AccessGroups {
        AccessGroups(Box::new([[Access::ZERO; 256]; 8]))
    }

    /// Gives a lane to a shape of at most six squares, turned or mirrored.
    pub(super) fn place(&mut self, lane: usize, shape: &[Square], symmetry: Symmetry) {
        for (digit, square) in (0..).zip(shape) {
            let index = square.transform(symmetry).index();
            for set in (0..256).filter(|set| set >> (index % 8) & 1 == 1) {
                self.0[index / 8][set].0[lane] += Sight::Access.base().pow(digit);
            }
        }
    }

    /// Reads a board, given the code path's way to add two sets of lanes.
    #[inline(always)]
    pub(super) fn read<K: Kernel>(
        &self,
        kernel: K,
        board: &Board,
        add: impl Fn(Access, Access) -> Access,
    ) -> Access {
        let sets =
            [board.empties(), kernel.legal_squares(*board), kernel.legal_squares(board.swapped())];
        let mut sums = [Access::ZERO; 3];
        for (sum, squares) in sums.iter_mut().zip(sets) {
            for (row, set) in self.0.iter().zip(squares.0.to_le_bytes()) {
                *sum = add(*sum, row[usize::from(set)]);
            }
        }
        let [empty, ours, theirs] = sums;
        add(add(empty, ours), add(theirs, theirs))
    }
}
