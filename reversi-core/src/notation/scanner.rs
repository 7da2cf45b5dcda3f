use crate::{ParseError, ParseErrorKind};

/// A cursor over text, shared by the parsers so that they report places alike.
#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    rest: core::str::Chars<'a>,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text.chars(), offset: 0 }
    }

    /// Reads one value that fills the text, but for white space around it.
    pub(crate) fn parse_all<T>(
        text: &'a str,
        scan: impl FnOnce(&mut Scanner<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        Scanner::new(text).scan_all(scan)
    }

    pub(crate) fn scan_all<T>(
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
    #[cfg(feature = "formats")]
    pub(crate) fn rest(&self) -> &'a str {
        self.rest.as_str()
    }

    /// Takes the text before the first character that `ends` it, as it was written.
    #[cfg(feature = "formats")]
    pub(crate) fn split_off(&mut self, ends: impl FnMut(char) -> bool) -> Scanner<'a> {
        self.split_at(self.rest().find(ends).unwrap_or(self.rest().len()))
    }

    /// Takes so many bytes.
    #[cfg(feature = "formats")]
    pub(crate) fn split_at(&mut self, bytes: usize) -> Scanner<'a> {
        let (taken, rest) = self.rest().split_at(bytes);
        let part = Scanner { rest: taken.chars(), offset: self.offset };
        *self = Scanner { rest: rest.chars(), offset: self.offset + taken.chars().count() };
        part
    }

    /// Moves the fault of a text that was parsed on its own to where that text begins, which is here.
    #[cfg(feature = "formats")]
    pub(crate) fn nested(&self, error: ParseError) -> ParseError {
        ParseError { offset: self.offset + error.offset, ..error }
    }

    /// Takes a run of digits. A number too large stays at the maximum.
    pub(crate) fn eat_number(&mut self) -> Option<u32> {
        let digits = core::iter::from_fn(|| self.eat_with(|next| next.to_digit(10)));
        digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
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
