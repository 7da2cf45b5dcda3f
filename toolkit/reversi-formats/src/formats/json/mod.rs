//! The JSON of apps. A value is one game, and its shape tells the app.

mod egaroucid;
mod quest;

use reversi_core::{Game, notation::Scanner};
use serde_json::Value;

use crate::{
    Tags,
    error::{RecordError, expected},
    parts::{
        lines::{AnyLines, Line},
        nested::Nesting,
        passage::Found,
    },
};

pub(crate) fn opens(line: &str) -> bool {
    let is_list = |rest: &str| matches!(rest.trim_start().chars().next(), None | Some('{'));
    line.starts_with('{') || line.strip_prefix('[').is_some_and(is_list)
}

pub(crate) fn read(first: Line, lines: &mut AnyLines<'_>) -> Found {
    let passage = Nesting::JSON.collect(first, lines)?;
    passage.conclude_standard(parse(&passage.text))
}

fn parse(text: &str) -> Result<(Game, Tags), RecordError> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let mut scanner = Scanner::new(text);
        for _ in 1..error.line() {
            scanner.split_off(|next| next == '\n');
            scanner.next();
        }
        scanner.by_ref().take(error.column().saturating_sub(1)).for_each(drop);
        expected(&scanner, "valid JSON")
    })?;
    let read = if egaroucid::is_game(&root) { egaroucid::read } else { quest::read };
    read(&root).map_err(RecordError::from)
}
