use core::{fmt, str::FromStr};

use super::Size;
use crate::{ParseError, ParseErrorKind, notation::Scanner};

pub(super) const SIDE: usize = Size::MAX.get();

/// A square from a1 to p16. A smaller board has those at the top left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The square at a column and row counted from 0, if both are below 16.
    #[inline]
    pub const fn from_coords(column: usize, row: usize) -> Option<Square> {
        if column < SIDE && row < SIDE { Some(Square((SIDE * row + column) as u8)) } else { None }
    }

    /// The column, from 0 for a.
    #[inline]
    pub const fn column(self) -> usize {
        self.0 as usize % SIDE
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.0 as usize / SIDE
    }

    /// The square of this name on the standard board, if it has one.
    #[inline]
    pub fn to_standard(self) -> Option<crate::Square> {
        crate::Square::from_coords(self.column(), self.row())
    }

    /// Reads a square in either letter case, or leaves the scanner where it was.
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Option<Square> {
        let mut ahead = scanner.clone();
        let column = ahead.next()?.to_digit(36)?.checked_sub(10)?;
        let row = ahead.eat_number()?.checked_sub(1)?;
        let square = Square::from_coords(column as usize, row as usize)?;
        *scanner = ahead;
        Some(square)
    }
}

impl From<crate::Square> for Square {
    #[inline]
    fn from(square: crate::Square) -> Square {
        Square((SIDE * square.row() + square.column()) as u8)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, number) = (b'a' + self.column() as u8, self.row() as u8 + 1);
        let last = b'0' + number % 10;
        let name: &[u8] = if number < 10 { &[letter, last] } else { &[letter, b'1', last] };
        f.pad(str::from_utf8(name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Square({self})")
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Square, ParseError> {
        Scanner::parse_all(text, |scanner| {
            let expected = ParseErrorKind::Expected("a square from a1 to p16");
            Square::scan(scanner).ok_or_else(|| scanner.error(expected))
        })
    }
}
