//! What GGF and SGF share: `(;NAME[value]NAME[value]...)`.

use alloc::{string::String, vec::Vec};

use super::{Tags, ggf, sgf};
use crate::{
    ParseError, ParseErrorKind,
    record::{
        AnyRecord, Record,
        reader::{Nesting, Syntax, is_blank},
    },
    scanner::Scanner,
    sized::Size,
};

pub(crate) const SYNTAX: Syntax = Syntax {
    // GGS counts the games on a line in front of them.
    opens: |line, _| {
        let line = line.trim_start_matches(|next: char| next.is_ascii_digit() || is_blank(next));
        line.strip_prefix('(')
            .is_some_and(|rest| matches!(rest.trim_start().chars().next(), None | Some(';')))
    },
    read: |mut line, lines, _| {
        line.skip_while(|next| next != '(');
        let passage = Nesting::properties(!is_ggf(line.rest())).collect(line, lines)?;
        passage.conclude(parse(&passage.text))
    },
};

pub(super) struct Property<'a> {
    /// The name is kept in upper case.
    pub(super) name: String,
    pub(super) value: Scanner<'a>,
}

/// Reads a game of either format.
fn parse(text: &str) -> Result<(AnyRecord, Tags), ParseError> {
    let is_ggf = is_ggf(text);
    let properties = main_line(&mut Scanner::new(text), !is_ggf)?;
    match properties.iter().find(|property| property.name == "GM") {
        Some(game) if game.value.rest().trim() == "2" => sgf::parse(&properties)
            .map(|(game, tags)| (AnyRecord::Standard(Record::Game(game)), tags)),
        Some(game) if game.value.rest().trim().eq_ignore_ascii_case("othello") => {
            ggf::parse(&properties)
        }
        Some(game) => Err(game.value.error(ParseErrorKind::OtherGame)),
        None => Err(Scanner::new(text).error(ParseErrorKind::OtherGame)),
    }
}

/// GGF names its game first. Unlike in SGF, a backslash then escapes nothing.
fn is_ggf(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.eat_while(|next| "(;".contains(next) || next.is_whitespace());
    scanner.eat("GM[Othello]")
}

/// The first closing parenthesis ends the main line, and only variations follow it.
fn main_line<'a>(
    scanner: &mut Scanner<'a>,
    escapes: bool,
) -> Result<Vec<Property<'a>>, ParseError> {
    let (mut properties, mut name) = (Vec::new(), String::new());
    loop {
        scanner.eat_while(|next| "(;".contains(next) || next.is_whitespace());
        if scanner.eat(")") {
            return Ok(properties);
        }
        // A value without a name is one more for the name before.
        if scanner.peek() != Some('[') {
            let letter = || scanner.eat_with(|next| next.is_ascii_alphanumeric().then_some(next));
            name = core::iter::from_fn(letter).take(16).map(|c| c.to_ascii_uppercase()).collect();
            scanner.skip_space();
        }
        if !scanner.eat("[") {
            return Err(scanner.error(ParseErrorKind::Expected(
                "a property such as B[f5], or the closing parenthesis",
            )));
        }
        let mut escaped = false;
        let value = scanner.split_off(|next| {
            let ends = next == ']' && !escaped;
            escaped = escapes && next == '\\' && !escaped;
            ends
        });
        if !scanner.eat("]") {
            return Err(scanner.error(ParseErrorKind::Expected("a closing bracket")));
        }
        properties.push(Property { name: name.clone(), value });
    }
}

/// Takes the number of squares along a side.
pub(super) fn scan_size(scanner: &mut Scanner<'_>) -> Result<Size, ParseError> {
    scanner.skip_space();
    let place = scanner.clone();
    match scanner.eat_number() {
        Some(size) => {
            Size::new(size as usize).map_err(|_| place.error(ParseErrorKind::UnknownSize { size }))
        }
        None => Err(place.error(ParseErrorKind::Expected("the size of the board"))),
    }
}
