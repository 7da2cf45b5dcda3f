//! The JSON of apps. A value is one game, and its shape tells the app.

mod egaroucid;
mod quest;
mod saved_match;

use reversi_core::{Game, notation::Scanner, record::AnyRecord};
use serde_json::Value;

use crate::{
    Entry, ReadError, Tags,
    error::{RecordError, expected},
    parts::{
        lines::{AnyLines, Line},
        nested::Nesting,
    },
};

pub(crate) fn opens(line: &str) -> bool {
    let is_list = |rest: &str| matches!(rest.trim_start().chars().next(), None | Some('{'));
    line.starts_with('{') || line.strip_prefix('[').is_some_and(is_list)
}

/// The header of a saved match gives no record, but the `players` of the games after it.
pub(crate) fn read(
    first: Line,
    lines: &mut AnyLines<'_>,
    players: &mut Vec<String>,
) -> Result<Option<Entry<AnyRecord>>, ReadError> {
    let passage = Nesting::JSON.collect(first, lines)?;
    let root = parse(&passage.text).map_err(|error| passage.locate(error))?;
    let mut warnings = Vec::new();
    let standard = |(game, tags): (Game, Tags)| (AnyRecord::Standard(game.into()), tags);
    let parsed = if let Some(names) = saved_match::players(&root) {
        *players = names;
        return Ok(None);
    } else if saved_match::is_game(&root) {
        saved_match::read(&root, players)
    } else if let Some(position) = root["position"].as_str() {
        // This is what our commands print with `--json`.
        saved_match::record(position).map(|record| (record, Tags::default()))
    } else if egaroucid::is_game(&root) {
        egaroucid::read(&root, &mut warnings).map(standard)
    } else {
        quest::read(&root, &mut warnings).map(standard)
    };
    Ok(Some(passage.conclude(parsed.map_err(RecordError::from))?.with_warnings(warnings)))
}

fn parse(text: &str) -> Result<Value, RecordError> {
    serde_json::from_str(text).map_err(|error| {
        let mut scanner = Scanner::new(text);
        for _ in 1..error.line() {
            scanner.split_off(|next| next == '\n');
            scanner.next();
        }
        scanner.by_ref().take(error.column().saturating_sub(1)).for_each(drop);
        expected(&scanner, "valid JSON")
    })
}
