//! The formats that carry more than moves, and writing all formats.

mod ggf;
pub(super) mod pgn;
pub(super) mod properties;
pub(super) mod quest;
mod sgf;
mod tags;
mod text;

use alloc::borrow::Cow;
use core::{
    fmt::{self, Write},
    str::FromStr,
};

pub use tags::{Ending, GameResult, Tags, TimeLeft};

use super::{Problem, Record};
use crate::{Game, ParseError, ParseErrorKind, Square, scanner::Scanner};

/// A format that can be written.
///
/// ```
/// use reversi_core::record::{Format, Record, Tags};
///
/// let game: Record = "f5d6".parse()?;
/// let mut tags = Tags::default();
/// tags.black = Some("the engine".into());
///
/// let sgf = Format::Sgf.display(&game, &tags).to_string();
/// assert!(sgf.contains("PB[the engine]") && sgf.ends_with(";B[fe];W[df])"));
/// # Ok::<_, reversi_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The moves alone, in lower case and without passes.
    Transcript,
    /// A position and its scores. A game gives its last position.
    Obf,
    /// The Generic Game Format.
    Ggf,
    /// Portable Game Notation.
    Pgn,
    /// The Smart Game Format.
    Sgf,
}

impl Format {
    /// A record in this format. In a file, follow each with a line break.
    pub fn display<'a>(self, record: &'a Record, tags: &'a Tags) -> impl fmt::Display + 'a {
        Written { format: self, record, tags }
    }
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Format, ParseError> {
        use Format::*;
        let names =
            [("transcript", Transcript), ("obf", Obf), ("ggf", Ggf), ("pgn", Pgn), ("sgf", Sgf)];
        Scanner::parse_all(text, |scanner| {
            let named = names.into_iter().find(|(name, _)| scanner.eat(name));
            let expected = ParseErrorKind::Expected("transcript, obf, ggf, pgn or sgf");
            named.map(|(_, format)| format).ok_or_else(|| scanner.error(expected))
        })
    }
}

struct Written<'a> {
    format: Format,
    record: &'a Record,
    tags: &'a Tags,
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = match self.record {
            Record::Game(game) => Cow::Borrowed(game),
            Record::Problem(problem) if self.format == Format::Obf => return problem.fmt(f),
            Record::Problem(problem) => Cow::Owned(Game::from_position(problem.position())),
        };
        match self.format {
            // An empty line would be no record.
            Format::Transcript if game.history().is_empty() => write!(f, "{};", game.start()),
            Format::Transcript => write!(f, "{game}"),
            Format::Obf => Problem::new(game.position()).fmt(f),
            Format::Ggf => ggf::write(f, &game, self.tags),
            Format::Pgn => pgn::write(f, &game, self.tags),
            Format::Sgf => sgf::write(f, &game, self.tags),
        }
    }
}

fn write_upper_case(f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
    f.write_char(char::from(b'A' + square.column() as u8))?;
    f.write_char(char::from(b'1' + square.row() as u8))
}
