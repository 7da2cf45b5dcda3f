//! GGF and SGF look alike, and tell which they are by their property `GM`.

use reversi_core::{
    notation::Scanner,
    record::{AnyRecord, Record},
};

use super::{ggf, sgf};
use crate::{
    InputFormat, ReadErrorKind, Tags, Warning,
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

pub(crate) fn read(
    mut first: Line,
    lines: &mut AnyLines<'_>,
    format: Option<InputFormat>,
) -> Found {
    first.skip_while(|next| next != '(');
    let escapes = !is_ggf(first.rest()) && format != Some(InputFormat::Ggf);
    let passage = Nesting::properties(escapes).collect(first, lines)?;
    let mut warnings = Vec::new();
    let parsed = parse(&passage.text, escapes, format, &mut warnings);
    Ok(passage.conclude(parsed)?.with_warnings(warnings))
}

/// Reads a game of either format.
fn parse(
    text: &str,
    escapes: bool,
    format: Option<InputFormat>,
    warnings: &mut Vec<Warning>,
) -> Result<(AnyRecord, Tags), RecordError> {
    let properties = main_line(&mut Scanner::new(text), escapes)?;
    let value = |name| {
        properties.iter().find(|property| property.name == name).map(|property| &property.value)
    };
    let is = |name, text: &str| {
        value(name).is_some_and(|value| value.rest().trim().eq_ignore_ascii_case(text))
    };
    let is_ggf = match value("GM") {
        Some(_) if is("GM", "2") => false,
        Some(_) if is("GM", "othello") => true,
        Some(game) => return Err(RecordError::at(game, ReadErrorKind::OtherGame)),
        // GoGui names no game, but Go is not played on 8 by 8.
        None if format.is_some() || is("SZ", "8") => format == Some(InputFormat::Ggf),
        None => return Err(ReadErrorKind::OtherGame.into()),
    };
    match format {
        Some(format @ (InputFormat::Ggf | InputFormat::Sgf))
            if is_ggf != (format == InputFormat::Ggf) =>
        {
            Err(ReadErrorKind::OtherFormat(format).into())
        }
        _ if is_ggf => ggf::parse(&properties, warnings),
        _ => sgf::parse(&properties)
            .map(|(game, tags)| (AnyRecord::Standard(Record::Game(game)), tags)),
    }
}

/// GGF names its game first. Unlike in SGF, a backslash then escapes nothing.
fn is_ggf(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.eat_while(|next| "(;".contains(next) || next.is_whitespace());
    scanner.eat("GM[Othello]")
}
