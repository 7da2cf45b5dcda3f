//! The groups of squares that the evaluator looks at.

use reversi_core::{Square, Square::*, Symmetry};

use crate::configurations::LANES;

/// Each shape also stands in every other place that a symmetry takes it to.
/// At most ten squares, so that its configurations can be numbered in 16 bits.
pub(super) const SHAPES: [&[Square]; 15] = [
    // Edges and corners.
    &[A1, B1, C1, D1, E1, F1, G1, H1, B2, G2],
    &[A1, C1, D1, E1, F1, H1, C2, D2, E2, F2],
    &[A1, B1, C1, D1, E1, A2, B2, C2, D2, E2],
    &[A1, B1, C1, D1, E1, A2, A3, A4, A5, B2],
    &[A1, B1, C1, D1, A2, B2, C2, A3, B3, A4],
    &[A1, B1, C1, A2, B2, C2, A3, B3, C3],
    &[A1, B2, C3, D4, B1, C2, D3, A2, B3, C4],
    // Rows.
    &[A2, B2, C2, D2, E2, F2, G2, H2, A1, H1],
    &[A3, B3, C3, D3, E3, F3, G3, H3],
    &[A4, B4, C4, D4, E4, F4, G4, H4],
    // Diagonals, the shorter ones with squares that say what their ends are worth.
    &[A1, B2, C3, D4, E5, F6, G7, H8, H1, A8],
    &[B1, C2, D3, E4, F5, G6, H7, A1, H8],
    &[C1, D2, E3, F4, G5, H6, B1, H7],
    &[D1, E2, F3, G4, H5, C1, H6, H1],
    &[E1, F2, G3, H4, D1, H5, G2, H1],
];

/// A shape in one place.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) shape: usize,
    pub(super) symmetry: Symmetry,
}

const ALL_PLACEMENTS: ([Placement; LANES], usize) = {
    let mut placements = [Placement { shape: 0, symmetry: Symmetry::Identity }; LANES];
    let mut covered = [0; LANES];
    let (mut len, mut index) = (0, 0);
    while index < 8 * SHAPES.len() {
        let placement = Placement { shape: index / 8, symmetry: Symmetry::ALL[index % 8] };
        let squares = placement.squares();
        let mut earlier = 0;
        while earlier < len && covered[earlier] != squares {
            earlier += 1;
        }
        if earlier == len {
            (placements[len], covered[len]) = (placement, squares);
            len += 1;
        }
        index += 1;
    }
    (placements, len)
};

pub(super) const PLACEMENTS: &[Placement] = ALL_PLACEMENTS.0.split_at(ALL_PLACEMENTS.1).0;

impl Placement {
    const fn len(self) -> usize {
        SHAPES[self.shape].len()
    }

    const fn square(self, digit: usize) -> Square {
        SHAPES[self.shape][digit].transform(self.symmetry)
    }

    const fn squares(self) -> u64 {
        let (mut squares, mut digit) = (0, 0);
        while digit < self.len() {
            squares |= 1 << self.square(digit).index();
            digit += 1;
        }
        squares
    }
}

pub(super) const fn configurations(shape: usize) -> usize {
    3usize.pow(SHAPES[shape].len() as u32)
}

/// Where a shape's weights begin in a table of all shapes. One past the last shape gives their end.
pub(super) const fn offset(shape: usize) -> usize {
    if shape == 0 { 0 } else { offset(shape - 1) + configurations(shape - 1) }
}
