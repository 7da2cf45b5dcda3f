use crate::{Bitboard, Move, Square};

/// One of the eight ways to turn or mirror the board.
///
/// ```
/// use reversi_core::{Square, Symmetry};
///
/// assert_eq!(Square::F5.transform(Symmetry::MirrorDiagonal), Square::E6);
/// assert_eq!(Square::A1.transform(Symmetry::QuarterTurn), Square::H1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    Identity,
    /// Turns by 90° clockwise.
    QuarterTurn,
    /// Turns by 180°.
    HalfTurn,
    /// Turns by 270° clockwise.
    ThreeQuarterTurn,
    /// Swaps column a with column h.
    MirrorColumns,
    /// Swaps row 1 with row 8.
    MirrorRows,
    /// Mirrors in the line a1-h8.
    MirrorDiagonal,
    /// Mirrors in the line h1-a8.
    MirrorAntiDiagonal,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Symmetry; 8] = [
        Symmetry::Identity,
        Symmetry::QuarterTurn,
        Symmetry::HalfTurn,
        Symmetry::ThreeQuarterTurn,
        Symmetry::MirrorColumns,
        Symmetry::MirrorRows,
        Symmetry::MirrorDiagonal,
        Symmetry::MirrorAntiDiagonal,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Symmetry {
        match self {
            Symmetry::QuarterTurn => Symmetry::ThreeQuarterTurn,
            Symmetry::ThreeQuarterTurn => Symmetry::QuarterTurn,
            other => other,
        }
    }
}

impl Bitboard {
    /// The set turned or mirrored.
    #[inline]
    #[must_use]
    pub const fn transform(self, symmetry: Symmetry) -> Bitboard {
        let bits = self.0;
        Bitboard(match symmetry {
            Symmetry::Identity => bits,
            Symmetry::QuarterTurn => transpose(bits.swap_bytes()),
            Symmetry::HalfTurn => bits.reverse_bits(),
            Symmetry::ThreeQuarterTurn => transpose(bits).swap_bytes(),
            Symmetry::MirrorColumns => bits.reverse_bits().swap_bytes(),
            Symmetry::MirrorRows => bits.swap_bytes(),
            Symmetry::MirrorDiagonal => transpose(bits),
            Symmetry::MirrorAntiDiagonal => transpose(bits).reverse_bits(),
        })
    }
}

impl Square {
    /// The square that this one is turned or mirrored onto.
    #[inline]
    #[must_use]
    pub const fn transform(self, symmetry: Symmetry) -> Square {
        Square::ALL[Bitboard::from_square(self).transform(symmetry).0.trailing_zeros() as usize]
    }
}

impl Move {
    /// The same move on a turned or mirrored board.
    #[must_use]
    pub const fn transform(self, symmetry: Symmetry) -> Move {
        match self {
            Move::Place(square) => Move::Place(square.transform(symmetry)),
            Move::Pass => Move::Pass,
        }
    }
}

/// Swaps rows with columns, by swapping blocks of 1, 2 and 4 squares across the diagonal.
#[inline]
const fn transpose(bits: u64) -> u64 {
    const fn swap(bits: u64, mask: u64, distance: u32) -> u64 {
        let differing = (bits ^ bits >> distance) & mask;
        bits ^ differing ^ differing << distance
    }

    let bits = swap(bits, 0x00aa_00aa_00aa_00aa, 7);
    let bits = swap(bits, 0x0000_cccc_0000_cccc, 14);
    swap(bits, 0x0000_0000_f0f0_f0f0, 28)
}
