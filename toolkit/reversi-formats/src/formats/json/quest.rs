//! Othello Quest, whose moves look like `{"t":1,"m":"e6"}`.

use reversi_core::{Color, Game, Move};
use serde_json::Value;

use crate::{Ending, GameResult, ReadErrorKind, Tags, error::RecordError, parts::replay::Replay};

pub(super) fn read(root: &Value) -> Result<(Game, Tags), ReadErrorKind> {
    let game = root.get("position").unwrap_or(root);
    let is_item = |item: &Value| ["m", "s", "t"].iter().any(|key| item.get(key).is_some());
    let items = game.get("moves").unwrap_or(game).as_array();
    let items = items.filter(|items| items.first().is_none_or(is_item));
    let items = items.ok_or(ReadErrorKind::NoMoveList)?;

    let opening = game["startPos"].as_str().unwrap_or("").parse::<Game>();
    let opening = opening.map_err(|error| RecordError::from(error).kind)?;
    let dealt_moves = opening.moves().filter_map(Move::square).count();
    let mut replay = Replay::after(opening);
    for (number, word) in (1..).zip(items.iter().filter_map(|item| item.get("m"))) {
        let attempt = word
            .as_str()
            .and_then(|word| if word == "-" { Some(Move::Pass) } else { word.parse().ok() });
        replay.play(attempt.ok_or(ReadErrorKind::NoSuchMove { number })?, None)?;
    }

    let ending = items.last().filter(|last| last.get("m").is_none());
    let result = ending.and_then(|item| result(item["s"].as_str()?, replay.game.position().turn()));
    let text = |value: &Value| value.as_str().map(String::from);
    let name = |player: usize| text(&root["players"][player]["name"]);
    let (black, white, date) = (name(0), name(1), text(&root["created"]));
    Ok((replay.game, Tags { black, white, date, result, dealt_moves, ..Tags::default() }))
}

/// An ending such as `LOSE:RESIGN` speaks of the side to move.
fn result(status: &str, turn: Color) -> Option<GameResult> {
    let status = status.to_ascii_uppercase();
    let (outcome, reason) = status.split_once(':').unwrap_or((&status, ""));
    let result = match outcome {
        "WIN" => GameResult::win(turn),
        "LOSE" => GameResult::win(!turn),
        "DRAW" => GameResult::from_margin(0.0),
        _ => return None,
    };
    Some(result.with_ending(match reason {
        "RESIGN" => Ending::Resignation,
        _ if reason.starts_with("TIME") => Ending::Time,
        _ => Ending::Normal,
    }))
}
