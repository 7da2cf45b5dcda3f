use std::{fmt, str::FromStr};

use reversi_core::{ParseError, ParseErrorKind, notation::Scanner};

/// A format that a [`Reader`](crate::Reader) can be held to, in place of telling it from the content.
///
/// ```
/// use reversi_formats::{InputFormat, Reader};
///
/// // These lines are legal both as one game and as two.
/// let games = |format| Reader::new("f5 f6\ne6 f4".as_bytes()).with_format(format).flatten().count();
/// assert_eq!(games(InputFormat::Wrapped), 1);
/// assert_eq!(games(InputFormat::Transcript), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Transcripts with a game on each line.
    Transcript,
    /// Transcripts that run over several lines.
    Wrapped,
    /// A position on each line, with any scores.
    Obf,
    /// Boards that are drawn in eight rows.
    Diagram,
    /// The Generic Game Format.
    Ggf,
    /// Portable Game Notation, with tags or without.
    Pgn,
    /// The Smart Game Format.
    Sgf,
    /// The JSON of Othello Quest, of Egaroucid, or of a saved match.
    Json,
    /// A table whose first line is its header.
    Csv,
    /// Edax's FEN.
    Fen,
    /// Logistello's signed moves.
    Signed,
    /// The French federation's binary files.
    Wthor,
}

impl InputFormat {
    const ALL: [InputFormat; 12] = {
        use InputFormat::*;
        [Transcript, Wrapped, Obf, Diagram, Ggf, Pgn, Sgf, Json, Csv, Fen, Signed, Wthor]
    };
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for InputFormat {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<InputFormat, ParseError> {
        const NAMES: &str =
            "transcript, wrapped, obf, diagram, ggf, pgn, sgf, json, csv, fen, signed or wthor";
        Scanner::new(text).scan_all(|scanner| {
            let named =
                InputFormat::ALL.into_iter().find(|format| scanner.eat(&format.to_string()));
            named.ok_or_else(|| scanner.error(ParseErrorKind::Expected(NAMES)))
        })
    }
}
