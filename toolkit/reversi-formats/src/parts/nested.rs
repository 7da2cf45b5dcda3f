//! Finding the end of a record that closes the bracket with which it opens.

use reversi_core::notation::Scanner;

use super::{
    lines::{AnyLines, Line},
    passage::Passage,
};
use crate::ReadError;

pub(crate) struct Nesting {
    opening: &'static [u8],
    closing: &'static [u8],
    quotes: [u8; 2],
    escapes: bool,
    depth: usize,
    quoted: bool,
    escaped: bool,
}

impl Nesting {
    pub(crate) const JSON: Nesting = Nesting {
        opening: b"{[",
        closing: b"}]",
        quotes: *b"\"\"",
        escapes: true,
        depth: 0,
        quoted: false,
        escaped: false,
    };

    /// The nesting of GGF and SGF. Only in SGF does a backslash escape a bracket.
    pub(crate) fn properties(escapes: bool) -> Nesting {
        Nesting { opening: b"(", closing: b")", quotes: *b"[]", escapes, ..Nesting::JSON }
    }

    /// Takes the record that starts on this line. One that never closes ends where the next game begins.
    pub(crate) fn collect(
        mut self,
        mut line: Line,
        lines: &mut AnyLines<'_>,
    ) -> Result<Passage, ReadError> {
        let mut passage = Passage::at(&line);
        loop {
            if let Some(last) = line.rest().bytes().position(|byte| self.ends_with(byte)) {
                passage.push_part(&line, last + 1)?;
                line.skip(last + 1);
                lines.put_back(line);
                return Ok(passage);
            }
            passage.push(&line)?;
            self.escaped = false;
            match lines.next()? {
                Some(next) if begins_game(next.rest()) => lines.put_back(next),
                Some(next) => {
                    line = next;
                    continue;
                }
                None => {}
            }
            return Ok(passage);
        }
    }

    fn ends_with(&mut self, byte: u8) -> bool {
        if self.quoted {
            self.quoted = self.escaped || byte != self.quotes[1];
            self.escaped = self.escapes && byte == b'\\' && !self.escaped;
        } else if byte == self.quotes[0] {
            self.quoted = true;
        } else if self.opening.contains(&byte) {
            self.depth += 1;
        } else if self.closing.contains(&byte) {
            self.depth = self.depth.saturating_sub(1);
            return self.depth == 0;
        }
        false
    }
}

/// Variations also start with `(;`, but then have a move.
fn begins_game(line: &str) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.eat_while(|next| next.is_ascii_digit() || next.is_whitespace());
    ["(;GM[", "(;FF["].iter().any(|start| scanner.eat(start))
}
