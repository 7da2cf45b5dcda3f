use std::{borrow::Cow, fmt, str::FromStr};

use reversi_core::{
    Board, Game, ParseError, ParseErrorKind, Rules,
    notation::Scanner,
    record::{Problem, Record},
    sized::{self, Size},
};

use crate::{
    Tags,
    formats::{ggf, pgn, sgf},
};

/// A format that can be written.
///
/// ```
/// use reversi_core::record::Record;
/// use reversi_formats::{Format, Tags};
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
        let write: Writer<Board> = match self {
            Format::Transcript => write_transcript,
            Format::Obf => write_obf,
            Format::Ggf => |f, record, tags| ggf::write(f, &game_of(record), tags),
            Format::Pgn => |f, record, tags| pgn::write(f, &game_of(record), tags),
            Format::Sgf => |f, record, tags| sgf::write(f, &game_of(record), tags),
        };
        Written { write, record, tags }
    }

    /// The same for a board of any size, unless this is PGN or SGF, which have only the standard one.
    /// A transcript begins with its start position, which tells the size.
    pub fn display_sized<'a>(
        self,
        record: &'a Record<sized::Board>,
        tags: &'a Tags,
    ) -> Option<impl fmt::Display + 'a> {
        let write: Writer<sized::Board> = match self {
            Format::Transcript => write_transcript,
            Format::Obf => write_obf,
            Format::Ggf => |f, record, tags| ggf::write(f, &game_of(record), tags),
            Format::Pgn | Format::Sgf => return None,
        };
        Some(Written { write, record, tags })
    }
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Format, ParseError> {
        use Format::*;
        let names =
            [("transcript", Transcript), ("obf", Obf), ("ggf", Ggf), ("pgn", Pgn), ("sgf", Sgf)];
        Scanner::new(text).scan_all(|scanner| {
            let named = names.into_iter().find(|(name, _)| scanner.eat(name));
            let expected = ParseErrorKind::Expected("transcript, obf, ggf, pgn or sgf");
            named.map(|(_, format)| format).ok_or_else(|| scanner.error(expected))
        })
    }
}

type Writer<B> = fn(&mut fmt::Formatter<'_>, &Record<B>, &Tags) -> fmt::Result;

struct Written<'a, B: Rules> {
    write: Writer<B>,
    record: &'a Record<B>,
    tags: &'a Tags,
}

impl<B: Rules> fmt::Display for Written<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.write)(f, self.record, self.tags)
    }
}

fn game_of<B: Rules>(record: &Record<B>) -> Cow<'_, Game<B>> {
    match record {
        Record::Game(game) => Cow::Borrowed(game),
        Record::Problem(problem) => Cow::Owned(Game::from_position(problem.position())),
    }
}

fn write_transcript(
    f: &mut fmt::Formatter<'_>,
    record: &Record<impl Rules>,
    _: &Tags,
) -> fmt::Result {
    let game = game_of(record);
    let start = game.start();
    // An empty line would be no record, and bare moves would not tell the size.
    if (game.history().is_empty() || start.board().size() != Size::STANDARD) && start.is_start() {
        write!(f, "{start};")?;
    }
    write!(f, "{game}")
}

fn write_obf(f: &mut fmt::Formatter<'_>, record: &Record<impl Rules>, _: &Tags) -> fmt::Result {
    match record {
        Record::Game(game) => write!(f, "{}", Problem::new(game.position())),
        Record::Problem(problem) => write!(f, "{problem}"),
    }
}
