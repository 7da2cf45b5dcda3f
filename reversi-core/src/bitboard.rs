use core::{fmt, iter::FusedIterator, ops};

use crate::Square;

/// A set of squares, one bit each.
///
/// ```
/// use reversi_core::{Bitboard, Square};
///
/// let around_a1 = Bitboard::from(Square::A1).neighbors();
/// assert_eq!(Vec::from_iter(around_a1), [Square::B1, Square::A2, Square::B2]);
/// assert_eq!((around_a1 & Bitboard::EDGES).count(), 2);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every square.
    pub const FULL: Bitboard = Bitboard(!0);
    /// a1, h1, a8 and h8.
    pub const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);
    /// The 12 squares that touch a corner.
    pub const NEAR_CORNERS: Bitboard = Bitboard(0x42c3_0000_0000_c342);
    /// The 28 squares of the outer ring, corners included.
    pub const EDGES: Bitboard = Bitboard(0xff81_8181_8181_81ff);

    /// The set of one square.
    #[inline(always)]
    pub const fn from_square(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has at least one square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has this square.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Square::from_index(self.0.trailing_zeros() as usize) }
    }

    /// The squares that touch a square of the set, sideways or diagonally.
    #[inline(always)]
    pub const fn neighbors(self) -> Bitboard {
        let sideways = (self.0 << 1 & !COLUMN_A) | (self.0 >> 1 & !COLUMN_H);
        let band = self.0 | sideways;
        Bitboard(sideways | band << 8 | band >> 8)
    }
}

pub(crate) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub(crate) const COLUMN_H: u64 = COLUMN_A << 7;

macro_rules! set_operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign_method:ident) => {
        impl<T: Into<Bitboard>> ops::$trait<T> for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: T) -> Bitboard {
                Bitboard(ops::$trait::$method(self.0, other.into().0))
            }
        }

        impl<T: Into<Bitboard>> ops::$assign_trait<T> for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: T) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl ops::Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Bitboard {
        Bitboard::from_square(square)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}
