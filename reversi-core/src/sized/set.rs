use core::{array, fmt, iter::FusedIterator, ops};

use super::{Size, Square, square::SIDE};
use crate::SquareSet;

/// Column a of the four rows that share a word.
const COLUMN_A: u64 = 0x0001_0001_0001_0001;
const COLUMN_P: u64 = COLUMN_A << (SIDE - 1);

/// A set of squares from a1 to p16. Its methods are in the trait [`SquareSet`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Set([u64; 4]);

/// The columns and rows of one step.
pub(super) type Direction = (i8, i8);

impl Set {
    /// Every square of a board.
    #[inline]
    pub(super) fn area(size: Size) -> Set {
        let four_rows = COLUMN_A * ((1 << size.get()) - 1);
        Set(array::from_fn(|word| match size.get().saturating_sub(4 * word) {
            0 => 0,
            2 => four_rows >> (2 * SIDE),
            _ => four_rows,
        }))
    }

    /// Every square moved by one step. Those that leave the 16x16 grid are lost.
    #[inline(always)]
    pub(super) fn shift(self, (across, down): Direction) -> Set {
        let words = match across {
            1 => self.0.map(|word| word << 1 & !COLUMN_A),
            -1 => self.0.map(|word| word >> 1 & !COLUMN_P),
            _ => self.0,
        };
        let ([a, b, c, d], carry) = (words, 64 - SIDE);
        Set(match down {
            1 => {
                [a << SIDE, b << SIDE | a >> carry, c << SIDE | b >> carry, d << SIDE | c >> carry]
            }
            -1 => {
                [a >> SIDE | b << carry, b >> SIDE | c << carry, c >> SIDE | d << carry, d >> SIDE]
            }
            _ => words,
        })
    }
}

impl SquareSet for Set {
    type Square = Square;

    #[inline]
    fn contains(self, square: Square) -> bool {
        self.0[usize::from(square.0 / 64)] >> (square.0 % 64) & 1 != 0
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn neighbors(self) -> Set {
        let sideways = self.shift((1, 0)) | self.shift((-1, 0));
        sideways | (self | sideways).shift((0, 1)) | (self | sideways).shift((0, -1))
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident) => {
        impl ops::$trait for Set {
            type Output = Set;

            #[inline(always)]
            fn $method(self, other: Set) -> Set {
                Set(array::from_fn(|word| ops::$trait::$method(self.0[word], other.0[word])))
            }
        }
    };
}

set_operator!(BitAnd bitand);
set_operator!(BitOr bitor);
set_operator!(BitXor bitxor);

impl ops::Not for Set {
    type Output = Set;

    #[inline(always)]
    fn not(self) -> Set {
        Set(self.0.map(|word| !word))
    }
}

impl From<Square> for Set {
    #[inline]
    fn from(Square(index): Square) -> Set {
        Set(array::from_fn(|word| u64::from(word == usize::from(index / 64)) << (index % 64)))
    }
}

impl FromIterator<Square> for Set {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Set {
        squares.into_iter().fold(Set::default(), |set, square| set | square.into())
    }
}

impl IntoIterator for Set {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`Set`], row by row from a1.
#[derive(Clone, Debug)]
pub struct Squares(Set);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let (index, word) = self.0.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let square = Square(64 * index as u8 + word.trailing_zeros() as u8);
        *word &= *word - 1;
        Some(square)
    }
}

impl FusedIterator for Squares {}
