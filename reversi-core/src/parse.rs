use core::fmt;

use crate::IllegalMove;

/// Text that could not be read, with the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    kind: ParseErrorKind,
    offset: usize,
    found: Option<char>,
}

impl ParseError {
    /// What was wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// The number of characters before the fault.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use ParseErrorKind::*;

        write!(f, "column {}: {}", self.offset + 1, self.kind)?;
        match (&self.kind, self.found) {
            (WrongLength { .. } | AmbiguousZero | IllegalMove { .. } | ImpossibleScore, _) => {
                Ok(())
            }
            (_, Some(found)) => write!(f, ", found {found:?}"),
            (_, None) => write!(f, ", found the end of the text"),
        }
    }
}

impl core::error::Error for ParseError {}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Not a square.
    #[error("expected a square from a1 to h8")]
    ExpectedSquare,
    /// Neither a square nor a pass.
    #[error("expected a move from a1 to h8 or a pass")]
    ExpectedMove,
    /// Not a colour.
    #[error("expected a side, X for Black or O for White")]
    ExpectedColor,
    /// A character on a board that is neither a disc nor an empty square.
    #[error("expected X, O or - for a square of the board")]
    ExpectedDisc,
    /// Not a whole number.
    #[error("expected a score such as +18")]
    ExpectedScore,
    /// Text goes on after a complete value.
    #[error("expected nothing more")]
    ExpectedEnd,
    /// A score that is odd or beyond 64.
    #[error("a final score is an even number from -64 to +64")]
    ImpossibleScore,
    /// A board with too few or too many squares.
    #[error("a position is 64 squares and the side to move, 65 symbols, but this has {symbols}")]
    #[non_exhaustive]
    WrongLength {
        /// The number of squares and sides found.
        symbols: usize,
    },
    /// The digit 0, which is Black to some programs and White to others.
    #[error("the digit 0 means Black to some programs and White to others; write X or O")]
    AmbiguousZero,
    /// A move that cannot be played.
    #[error("move {number}: {cause}")]
    #[non_exhaustive]
    IllegalMove {
        /// Its place among the moves written, from 1.
        number: usize,
        /// The move and the rule that it breaks.
        cause: IllegalMove,
    },
}

/// A cursor over text, shared by the parsers so that they report places alike.
#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    rest: core::str::Chars<'a>,
    offset: usize,
}

impl<'a> Scanner<'a> {
    /// Reads one value that fills the text, but for white space around it.
    pub(crate) fn parse_all<T>(
        text: &'a str,
        scan: impl FnOnce(&mut Scanner<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let mut scanner = Scanner { rest: text.chars(), offset: 0 };
        scanner.skip_space();
        let value = scan(&mut scanner)?;
        scanner.skip_space();
        match scanner.peek() {
            None => Ok(value),
            Some(_) => Err(scanner.error(ParseErrorKind::ExpectedEnd)),
        }
    }

    pub(crate) fn peek(&self) -> Option<char> {
        self.clone().next()
    }

    /// Takes the next character if `read` makes something of it.
    pub(crate) fn eat_with<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.next();
        Some(value)
    }

    /// Takes a word, in either letter case, if it comes next.
    pub(crate) fn eat(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let matches =
            word.chars().all(|c| ahead.next().is_some_and(|d| c.eq_ignore_ascii_case(&d)));
        if matches {
            *self = ahead;
        }
        matches
    }

    pub(crate) fn eat_while(&mut self, skip: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&skip) {
            self.next();
        }
    }

    pub(crate) fn skip_space(&mut self) {
        self.eat_while(char::is_whitespace);
    }

    pub(crate) fn error(&self, kind: ParseErrorKind) -> ParseError {
        ParseError { kind, offset: self.offset, found: self.rest.clone().next() }
    }
}

impl Iterator for Scanner<'_> {
    type Item = char;

    /// The next character, with what input methods and editors put in place of ASCII undone.
    fn next(&mut self) -> Option<char> {
        const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;

        let next = self.rest.next()?;
        self.offset += 1;
        match next {
            '！'..='～' => char::from_u32(next as u32 - FULL_WIDTH_SHIFT),
            '\u{2212}' => Some('-'),
            '\u{feff}' | '\u{200b}' => Some(' '),
            _ => Some(next),
        }
    }
}
