//! The formats that programs write, each in a file that reads it and perhaps writes it.
//!
//! A text format has two functions. `opens` says whether a record begins with some line. `read`
//! takes that record, and puts back any lines that it looked at beyond.

pub(crate) mod diagram;
pub(crate) mod fen;
pub(crate) mod game_tree;
pub(crate) mod ggf;
pub(crate) mod json;
pub(crate) mod pgn;
pub(crate) mod sgf;
pub(crate) mod signed;
pub(crate) mod wthor;

use crate::{InputFormat, parts::moves::starts_with_move};

/// A text format that shows in the first line of a record.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    /// GGF or SGF.
    GameTree,
    Json,
    Pgn,
    Diagram,
    /// A transcript or a position.
    Plain,
    Signed,
    Fen,
}

impl Syntax {
    pub(crate) fn of(format: InputFormat) -> Option<Syntax> {
        Some(match format {
            InputFormat::Transcript | InputFormat::Wrapped | InputFormat::Obf => Syntax::Plain,
            InputFormat::Diagram => Syntax::Diagram,
            InputFormat::Ggf | InputFormat::Sgf => Syntax::GameTree,
            InputFormat::Pgn => Syntax::Pgn,
            InputFormat::Json => Syntax::Json,
            InputFormat::Fen => Syntax::Fen,
            InputFormat::Signed => Syntax::Signed,
            InputFormat::Csv | InputFormat::Wthor => return None,
        })
    }

    /// The format of the record that begins with this text, if one does.
    pub(crate) fn opened_by(line: &str) -> Option<Syntax> {
        Some(match line {
            _ if game_tree::opens(line) => Syntax::GameTree,
            _ if json::opens(line) => Syntax::Json,
            _ if pgn::opens(line) => Syntax::Pgn,
            _ if diagram::opens(line) => Syntax::Diagram,
            _ if starts_with_move(line) => Syntax::Plain,
            _ if signed::opens(line) => Syntax::Signed,
            _ if fen::opens(line) => Syntax::Fen,
            _ => return None,
        })
    }
}
