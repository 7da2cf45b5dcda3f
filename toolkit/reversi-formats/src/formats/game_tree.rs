//! GGF and SGF look alike, and tell which they are by their property `GM`.

use reversi_core::{
    notation::Scanner,
    record::{AnyRecord, Record},
};

use super::{ggf, sgf};
use crate::{
    ReadErrorKind, Tags,
    error::RecordError,
    parts::{
        lines::{AnyLines, Line, is_blank},
        nested::Nesting,
        passage::Found,
        properties::main_line,
    },
};

pub(crate) fn opens(line: &str) -> bool {
    // GGS counts the games on a line in front of them.
    let line = line.trim_start_matches(|next: char| next.is_ascii_digit() || is_blank(next));
    line.strip_prefix('(')
        .is_some_and(|rest| matches!(rest.trim_start().chars().next(), None | Some(';')))
}

pub(crate) fn read(mut first: Line, lines: &mut AnyLines<'_>) -> Found {
    first.skip_while(|next| next != '(');
    let passage = Nesting::properties(!is_ggf(first.rest())).collect(first, lines)?;
    passage.conclude(parse(&passage.text))
}

/// Reads a game of either format.
fn parse(text: &str) -> Result<(AnyRecord, Tags), RecordError> {
    let is_ggf = is_ggf(text);
    let properties = main_line(&mut Scanner::new(text), !is_ggf)?;
    match properties.iter().find(|property| property.name == "GM") {
        Some(game) if game.value.rest().trim() == "2" => sgf::parse(&properties)
            .map(|(game, tags)| (AnyRecord::Standard(Record::Game(game)), tags)),
        Some(game) if game.value.rest().trim().eq_ignore_ascii_case("othello") => {
            ggf::parse(&properties)
        }
        Some(game) => Err(RecordError::at(&game.value, ReadErrorKind::OtherGame)),
        None => Err(RecordError::from(ReadErrorKind::OtherGame)),
    }
}

/// GGF names its game first. Unlike in SGF, a backslash then escapes nothing.
fn is_ggf(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.eat_while(|next| "(;".contains(next) || next.is_whitespace());
    scanner.eat("GM[Othello]")
}
