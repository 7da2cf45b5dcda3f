use crate::{ParseError, ParseErrorKind};

/// A cursor over text, which knows its place for the sake of errors.
///
/// As an iterator, it gives the characters that are left.
#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    rest: core::str::Chars<'a>,
    offset: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of a text.
    #[inline]
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text.chars(), offset: 0 }
    }

    /// Reads one value that fills the text, but for white space around it.
    pub(crate) fn parse_all<T>(
        text: &'a str,
        scan: impl FnOnce(&mut Scanner<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        Scanner::new(text).scan_all(scan)
    }

    /// Reads one value that fills the rest of the text, but for white space around it.
    ///
    /// # Errors
    ///
    /// If `scan` fails, or leaves something over.
    pub fn scan_all<T>(
        mut self,
        scan: impl FnOnce(&mut Scanner<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        self.skip_space();
        let value = scan(&mut self)?;
        self.skip_space();
        match self.peek() {
            None => Ok(value),
            Some(_) => Err(self.error(ParseErrorKind::ExpectedEnd)),
        }
    }

    /// What is left, exactly as it was written.
    #[inline]
    pub fn rest(&self) -> &'a str {
        self.rest.as_str()
    }

    /// Takes the text before the first character that `ends` it, as it was written.
    pub fn split_off(&mut self, ends: impl FnMut(char) -> bool) -> Scanner<'a> {
        self.split_at(self.rest().find(ends).unwrap_or(self.rest().len()))
    }

    /// Takes so many bytes.
    ///
    /// # Panics
    ///
    /// As [`str::split_at`] does.
    pub fn split_at(&mut self, bytes: usize) -> Scanner<'a> {
        let (taken, rest) = self.rest().split_at(bytes);
        let part = Scanner { rest: taken.chars(), offset: self.offset };
        *self = Scanner { rest: rest.chars(), offset: self.offset + taken.chars().count() };
        part
    }

    /// The number of characters that have been taken, counted from the start of the whole text.
    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Takes a run of digits. A number too large stays at the maximum.
    pub fn eat_number(&mut self) -> Option<u32> {
        let digits = core::iter::from_fn(|| self.eat_with(|next| next.to_digit(10)));
        digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    /// Takes a move number such as `12.`, if one comes next.
    pub fn eat_move_number(&mut self) -> bool {
        let mut ahead = self.clone();
        let found = ahead.eat_number().is_some() && ahead.eat(".");
        if found {
            *self = ahead;
        }
        found
    }

    /// The next character, which stays to be taken.
    #[inline]
    pub fn peek(&self) -> Option<char> {
        self.clone().next()
    }

    /// Takes the next character if `read` makes something of it.
    pub fn eat_with<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.next();
        Some(value)
    }

    /// Takes a word, in either letter case, if it comes next.
    #[inline]
    pub fn eat(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let matches =
            word.chars().all(|c| ahead.next().is_some_and(|d| c.eq_ignore_ascii_case(&d)));
        if matches {
            *self = ahead;
        }
        matches
    }

    /// Takes characters for as long as they pass a test.
    pub fn eat_while(&mut self, skip: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&skip) {
            self.next();
        }
    }

    /// Takes any white space.
    #[inline]
    pub fn skip_space(&mut self) {
        self.eat_while(char::is_whitespace);
    }

    /// An error at this place.
    pub fn error(&self, kind: ParseErrorKind) -> ParseError {
        ParseError { kind, offset: self.offset, found: self.rest.clone().next() }
    }
}

impl Iterator for Scanner<'_> {
    type Item = char;

    /// The next character, with what input methods and editors put in place of ASCII undone.
    #[inline]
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
