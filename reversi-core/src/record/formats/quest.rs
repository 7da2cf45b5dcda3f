//! The JSON of Othello Quest, whose moves look like `{"t":1,"m":"e6"}`.

use alloc::string::String;

use serde_json::Value;

use super::Tags;
use crate::{
    Game, Move, ParseError, ParseErrorKind, Position, record::replay::Replay, scanner::Scanner,
};

pub(in crate::record) fn parse(text: &str) -> Result<(Game, Tags), ParseError> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let mut scanner = Scanner::new(text);
        for _ in 1..error.line() {
            scanner.split_off(|next| next == '\n');
            scanner.next();
        }
        scanner.by_ref().take(error.column().saturating_sub(1)).for_each(drop);
        scanner.error(ParseErrorKind::Expected("valid JSON"))
    })?;
    let fault = |kind| Scanner::new(text).error(kind);

    let game = root.get("position").unwrap_or(&root);
    let entries = game.get("moves").unwrap_or(game).as_array();
    let entries = entries
        .filter(|entries| {
            entries.first().is_none_or(|first| first.get("m").is_some() || first.get("t").is_some())
        })
        .ok_or_else(|| fault(ParseErrorKind::NoMoveList))?;
    let start = match game["startPos"].as_str().filter(|start| !start.is_empty()) {
        Some(start) => start.parse().map_err(|error: ParseError| fault(error.kind().clone()))?,
        None => Position::START,
    };

    let mut replay = Replay::new(start);
    // An entry without a move is an event, such as a resignation.
    for (number, word) in (1..).zip(entries.iter().filter_map(|entry| entry.get("m"))) {
        let attempt = word
            .as_str()
            .and_then(|word| if word == "-" { Some(Move::Pass) } else { word.parse().ok() });
        let attempt = attempt.ok_or_else(|| fault(ParseErrorKind::NoSuchMove { number }))?;
        replay.play(attempt, None).map_err(fault)?;
    }

    let text = |value: &Value| value.as_str().map(String::from);
    let name = |player: usize| text(&root["players"][player]["name"]);
    Ok((
        replay.game,
        Tags { black: name(0), white: name(1), date: text(&root["created"]), ..Tags::default() },
    ))
}
