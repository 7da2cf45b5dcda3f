//! Which configurations share a row, and how the row is turned for each.

use std::{array, fmt};

use reversi_core::{Bitboard, Board, Square, Symmetry, simd::Kernel};

use super::{
    Row, Weights, access,
    shapes::{self, GROUPS, OFFSETS, SHAPES, SLOTS, TURNS},
};
use crate::configurations;

/// The number of rows that are summed for a board.
pub const INPUTS: usize = TURNS.len() * SHAPES.len();

/// A square in the octant of each block. Two blocks on is a quarter turn on.
const OCTANTS: [Square; 8] = [
    Square::B1,
    Square::G1,
    Square::H2,
    Square::H7,
    Square::G8,
    Square::B8,
    Square::A7,
    Square::A2,
];

/// Finds the rows that a board picks. A configuration shares its row with its mirror image.
#[derive(Clone)]
pub struct Layout {
    /// This has the input of each configuration where its shape has not been turned.
    unturned: Vec<ActiveRow>,
    /// These rows belong to a configuration that is its own mirror image.
    symmetric: Vec<ActiveRow>,
    rows: usize,
}

/// A row that a board picks, and how it lies on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActiveRow(u32);

impl ActiveRow {
    /// The row's first block goes to `first_block`, which settles where the others go.
    #[inline(always)]
    fn new(row: usize, first_block: usize) -> ActiveRow {
        ActiveRow((8 * row + first_block % 8) as u32)
    }

    /// The index among [`Weights::rows`].
    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize / 8
    }

    /// The block of the row that is added to this block of the sum, from 0 to 7.
    #[inline(always)]
    pub fn block(self, of_sum: usize) -> usize {
        // The octants run round the board, and a mirror image counts them the other way round.
        let first = self.0 as usize;
        (if self.is_mirrored() { first.wrapping_sub(of_sum) } else { of_sum.wrapping_sub(first) })
            % 8
    }

    #[inline(always)]
    pub(super) fn is_mirrored(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    fn turned(self, quarters: usize) -> ActiveRow {
        ActiveRow::new(self.row(), self.0 as usize + 2 * quarters)
    }
}

impl Layout {
    /// Works out the rows, which takes a millisecond or two.
    pub fn new() -> Layout {
        let mut layout =
            Layout { unturned: Vec::with_capacity(SLOTS), symmetric: Vec::new(), rows: 0 };
        for (index, shape) in SHAPES.iter().enumerate() {
            let first_block = octant(OCTANTS[0].transform(shape.mirror));
            for image in mirror_images(index) {
                if let Some(original) = layout.unturned.get(image) {
                    layout.unturned.push(ActiveRow::new(original.row(), first_block));
                    continue;
                }
                if image == layout.unturned.len() {
                    layout.symmetric.push(ActiveRow::new(layout.rows, first_block));
                }
                layout.unturned.push(ActiveRow::new(layout.rows, 0));
                layout.rows += 1;
            }
        }
        layout
    }

    /// The rows to sum for a board.
    #[inline(always)]
    pub fn inputs<K: Kernel>(&self, kernel: K, board: &Board) -> [ActiveRow; INPUTS] {
        let (discs, access) = (GROUPS.read(board), super::read_access(kernel, board));
        array::from_fn(|index| {
            let (shape, turn) = (index / 4, index % 4);
            self.unturned[access::slot(&discs, &access, shape, turn)].turned(turn)
        })
    }

    /// Makes the rows of symmetric configurations symmetric, by averaging them with their mirror
    /// images. Rounding does the same, so a trainer should not let them drift apart.
    pub fn symmetrize(&self, weights: &mut Weights) {
        for mirrored in &self.symmetric {
            let row = &mut weights.rows[mirrored.row()];
            *row = Row(array::from_fn(|block| {
                let (own, image) = (row.0[block], row.0[mirrored.block(block)]);
                array::from_fn(|channel| (own[channel] + image[channel]) / 2.0)
            }));
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    /// The input of each slot. Those that are not mirrored have the rows in their order.
    pub(super) fn slots(&self) -> &[ActiveRow] {
        &self.unturned
    }
}

fn octant(square: Square) -> usize {
    OCTANTS
        .iter()
        .position(|&other| other == square)
        .expect("symmetries keep these squares together")
}

/// The slot of the mirror image of each of a shape's configurations.
fn mirror_images(index: usize) -> impl Iterator<Item = usize> {
    let set = |squares: &[Square], symmetry| {
        squares.iter().map(|square| square.transform(symmetry)).collect::<Bitboard>()
    };
    let shapes::Shape { squares, mirror } = SHAPES[index];
    let twin = SHAPES
        .iter()
        .position(|other| set(other.squares, Symmetry::Identity) == set(squares, mirror))
        .expect("the mirror image of every shape is listed");
    let places = squares.iter().filter_map(|square| {
        SHAPES[twin].squares.iter().position(|&other| other == square.transform(mirror))
    });
    let images = configurations::permuted(&Vec::from_iter(places), shapes::base(index));
    images.into_iter().map(move |image| OFFSETS[twin] + usize::from(image))
}

impl Default for Layout {
    fn default() -> Layout {
        Layout::new()
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout").field("rows", &self.rows).finish_non_exhaustive()
    }
}
