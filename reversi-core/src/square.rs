use core::{fmt, str::FromStr};

use crate::{ParseError, ParseErrorKind, notation::Scanner};

macro_rules! squares {
    ($($name:ident)*) => {
        /// A square of the board. Columns a-h run left to right and rows 1-8 top to bottom.
        ///
        /// ```
        /// use reversi_core::Square;
        ///
        /// let square: Square = "f5".parse()?;
        /// assert_eq!((square.column(), square.row()), (5, 4));
        /// # Ok::<_, reversi_core::ParseError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[allow(missing_docs)]
        pub enum Square { $($name),* }

        impl Square {
            /// Every square, in the order a1, b1, ..., h8.
            pub const ALL: [Square; 64] = [$(Square::$name),*];

            /// The square with this [`index`](Square::index), if it is below 64.
            #[inline(always)]
            pub const fn from_index(index: usize) -> Option<Square> {
                // Unlike a lookup in `ALL`, this match compiles to a range check alone.
                #[allow(non_upper_case_globals)]
                mod index { $(pub(super) const $name: usize = super::Square::$name as usize;)* }
                match index {
                    $(index::$name => Some(Square::$name),)*
                    _ => None,
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square at a column and row counted from 0, if both are below 8.
    #[inline]
    pub const fn from_coords(column: usize, row: usize) -> Option<Square> {
        if column < 8 && row < 8 { Square::from_index(8 * row + column) } else { None }
    }

    /// The square's bit number: 0 for a1, 7 for h1, 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The column, from 0 for a to 7 for h.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// The row, from 0 at the top to 7 at the bottom.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / 8
    }

    /// Reads a square in either letter case, or leaves the scanner where it was.
    #[inline]
    pub fn scan(scanner: &mut Scanner<'_>) -> Option<Square> {
        let mut ahead = scanner.clone();
        let column = ahead.next()?.to_digit(18)?.checked_sub(10)?;
        let row = ahead.next()?.to_digit(9)?.checked_sub(1)?;
        *scanner = ahead;
        Square::from_coords(column as usize, row as usize)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        f.pad(&NAMES[2 * self.index()..][..2])
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Square, ParseError> {
        Scanner::parse_all(text, |scanner| {
            Square::scan(scanner).ok_or_else(|| scanner.error(ParseErrorKind::ExpectedSquare))
        })
    }
}
