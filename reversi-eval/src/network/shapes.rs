//! The groups of squares that the network looks at.

use reversi_core::{
    Square::{self, *},
    Symmetry::{self, *},
};

use crate::configurations::Groups;

/// Each shape lies in four places, one after each of these turns.
pub(super) const TURNS: [Symmetry; 4] = [Identity, QuarterTurn, HalfTurn, ThreeQuarterTurn];

pub(super) struct Shape {
    pub(super) squares: &'static [Square],
    /// This reflection takes the squares onto themselves, or onto those of another shape.
    pub(super) mirror: Symmetry,
}

const fn shape(squares: &'static [Square], mirror: Symmetry) -> Shape {
    Shape { squares, mirror }
}

/// The shapes that see discs come first, and the others see who may move.
pub(super) const DISC_SHAPES: usize = 11;

pub(super) const SHAPES: [Shape; 14] = [
    // Edges and corners.
    shape(&[A1, B1, C1, D1, E1, F1, G1, H1, B2, G2], MirrorColumns),
    shape(&[A1, B1, C1, A2, B2, C2, A3, B3, C3], MirrorDiagonal),
    shape(&[A1, B1, C1, D1, A2, B2, C2, D2], MirrorDiagonal),
    shape(&[A1, A2, A3, A4, B1, B2, B3, B4], MirrorDiagonal),
    // Rows.
    shape(&[A2, B2, C2, D2, E2, F2, G2, H2], MirrorColumns),
    shape(&[A3, B3, C3, D3, E3, F3, G3, H3], MirrorColumns),
    shape(&[A4, B4, C4, D4, E4, F4, G4, H4], MirrorColumns),
    // Diagonals, of which the two shortest share a shape.
    shape(&[A1, B2, C3, D4, E5, F6, G7, H8], MirrorAntiDiagonal),
    shape(&[B1, C2, D3, E4, F5, G6, H7], MirrorAntiDiagonal),
    shape(&[C1, D2, E3, F4, G5, H6], MirrorAntiDiagonal),
    shape(&[D1, E2, F3, G4, H5, E1, F2, G3, H4], MirrorAntiDiagonal),
    // Access to an edge, to the squares behind it, and to a corner.
    shape(&[B1, C1, D1, E1, F1, G1], MirrorColumns),
    shape(&[C2, D2, E2, F2, D3, E3], MirrorColumns),
    shape(&[A1, B1, A2, B2, C2, B3], MirrorDiagonal),
];

/// The states that a shape tells apart on one square.
pub(super) const fn base(shape: usize) -> u16 {
    if shape < DISC_SHAPES { 3 } else { 5 }
}

/// Where each shape's slots begin in a table of all configurations, and then where they end.
pub(super) const OFFSETS: [usize; SHAPES.len() + 1] = {
    let mut offsets = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        let configurations = base(shape).pow(SHAPES[shape].squares.len() as u32);
        offsets[shape + 1] = offsets[shape] + configurations as usize;
        shape += 1;
    }
    offsets
};

pub(super) const SLOTS: usize = OFFSETS[SHAPES.len()];

/// Each shape that sees discs has four lanes in a row, one for each turn.
pub(crate) static GROUPS: Groups = {
    let mut groups = Groups::NONE;
    let mut lane = 0;
    while lane < 4 * DISC_SHAPES {
        groups.place(lane, SHAPES[lane / 4].squares, TURNS[lane % 4]);
        lane += 1;
    }
    groups
};

/// Repeats code for each shape. Unrolling a loop makes the shapes' offsets constants.
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
macro_rules! each_shape {
    ($shape:ident => $body:expr) => {
        each_shape!($shape in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 => $body)
    };
    ($shape:ident in $($index:literal)* => $body:expr) => {
        const { assert!([$($index),*].len() == super::shapes::SHAPES.len()) };
        $({
            let $shape = $index;
            $body;
        })*
    };
}
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
pub(super) use each_shape;
