use core::{fmt, ops, str::FromStr};

use crate::{ParseError, ParseErrorKind, notation::Scanner};

/// One of the two sides. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Written `X` on a board.
    Black,
    /// Written `O` on a board.
    White,
}

impl Color {
    /// `X` for Black and `O` for White.
    pub const fn symbol(self) -> char {
        match self {
            Color::Black => 'X',
            Color::White => 'O',
        }
    }

    /// The colour of `X`, `*` or `B`, or of `O` or `W`, in either letter case.
    pub const fn from_symbol(symbol: char) -> Option<Color> {
        match symbol {
            'X' | 'x' | '*' | 'B' | 'b' => Some(Color::Black),
            'O' | 'o' | 'W' | 'w' => Some(Color::White),
            _ => None,
        }
    }

    /// Reads a colour's name or symbol.
    ///
    /// # Errors
    ///
    /// If neither comes next.
    pub fn scan(scanner: &mut Scanner<'_>) -> Result<Color, ParseError> {
        if scanner.eat("black") {
            return Ok(Color::Black);
        }
        if scanner.eat("white") {
            return Ok(Color::White);
        }
        scanner.eat_with(Color::from_symbol).ok_or_else(|| match scanner.peek() {
            Some('0') => scanner.error(ParseErrorKind::AmbiguousZero),
            _ => scanner.error(ParseErrorKind::ExpectedColor),
        })
    }
}

impl ops::Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Color::Black => "black",
            Color::White => "white",
        })
    }
}

impl FromStr for Color {
    type Err = ParseError;

    /// Reads `black`, `b`, `x` or `*`, and `white`, `w` or `o`, in either case.
    fn from_str(text: &str) -> Result<Color, ParseError> {
        Scanner::parse_all(text, Color::scan)
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side has more discs.
    Win(Color),
    /// Both sides have as many discs.
    Draw,
}

impl Outcome {
    /// What one side gets in reinforcement learning: 1 for a win, 0 for a draw and -1 for a loss.
    pub fn reward(self, color: Color) -> f32 {
        match self {
            Outcome::Win(winner) if winner == color => 1.0,
            Outcome::Win(_) => -1.0,
            Outcome::Draw => 0.0,
        }
    }
}
