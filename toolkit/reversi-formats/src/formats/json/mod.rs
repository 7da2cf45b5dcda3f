//! The JSON of apps. A value is one game, and its shape tells the app.

mod egaroucid;
mod quest;

use serde_json::Value;

use super::Tags;
use crate::{
    Game, ParseError, ParseErrorKind,
    record::reader::{Nesting, Syntax},
    scanner::Scanner,
};

pub(crate) const SYNTAX: Syntax = Syntax {
    opens: |line, _| {
        let is_list = |rest: &str| matches!(rest.trim_start().chars().next(), None | Some('{'));
        line.starts_with('{') || line.strip_prefix('[').is_some_and(is_list)
    },
    read: |line, lines, _| {
        let passage = Nesting::JSON.collect(line, lines)?;
        passage.conclude_standard(parse(&passage.text))
    },
};

fn parse(text: &str) -> Result<(Game, Tags), ParseError> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let mut scanner = Scanner::new(text);
        for _ in 1..error.line() {
            scanner.split_off(|next| next == '\n');
            scanner.next();
        }
        scanner.by_ref().take(error.column().saturating_sub(1)).for_each(drop);
        scanner.error(ParseErrorKind::Expected("valid JSON"))
    })?;
    let read = if egaroucid::is_game(&root) { egaroucid::read } else { quest::read };
    read(&root).map_err(|kind| Scanner::new(text).error(kind))
}
