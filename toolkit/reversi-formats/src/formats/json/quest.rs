//! Othello Quest, whose moves look like `{"t":1,"m":"e6"}`.

use reversi_core::{Color, Game, Move};
use serde_json::Value;

use crate::{
    GameResult, ReadErrorKind, Tags, Warning,
    error::RecordError,
    parts::{replay::Replay, result::ending_named},
};

pub(super) fn read(
    root: &Value,
    warnings: &mut Vec<Warning>,
) -> Result<(Game, Tags), ReadErrorKind> {
    let game = root.get("position").unwrap_or(root);
    let is_item = |item: &Value| ["m", "s", "t"].iter().any(|key| item.get(key).is_some());
    let items = game.get("moves").unwrap_or(game).as_array();
    let items = items.filter(|items| items.first().is_none_or(is_item));
    let items = items.ok_or(ReadErrorKind::NoMoveList)?;

    let opening = game["startPos"].as_str().unwrap_or("").parse::<Game>();
    let opening = opening.map_err(|error| RecordError::from(error).kind)?;
    let dealt_moves = opening.moves().filter_map(Move::square).count();
    let mut replay = Replay::after(opening);
    // Only an item with a status, such as a resignation, may lack a move.
    let moves = items.iter().filter(|item| item.get("m").is_some() || item.get("s").is_none());
    for (number, item) in (1..).zip(moves) {
        let attempt = item["m"]
            .as_str()
            .and_then(|word| if word == "-" { Some(Move::Pass) } else { word.parse().ok() });
        replay.play(attempt.ok_or(ReadErrorKind::NoSuchMove { number })?, None)?;
    }

    let ending =
        items.last().filter(|last| last.get("m").is_none()).and_then(|last| last["s"].as_str());
    let result = ending.and_then(|status| result(status, replay.game.position().turn(), warnings));
    let text = |value: &Value| value.as_str().map(String::from);
    let name = |player: usize| text(&root["players"][player]["name"]);
    let (black, white, date) = (name(0), name(1), text(&root["created"]));
    Ok((replay.game, Tags { black, white, date, result, dealt_moves, ..Tags::default() }))
}

/// An ending such as `LOSE:RESIGN` speaks of the side to move.
fn result(status: &str, turn: Color, warnings: &mut Vec<Warning>) -> Option<GameResult> {
    let (outcome, reason) = status.split_once(':').unwrap_or((status, ""));
    let result = match &*outcome.to_ascii_uppercase() {
        "WIN" => Some(GameResult::win(turn)),
        "LOSE" => Some(GameResult::win(!turn)),
        "DRAW" => Some(GameResult::from_margin(0.0)),
        _ => None,
    };
    let ending = ending_named(reason);
    match (result, ending) {
        (None, _) => warnings.push(Warning::unknown("result", status)),
        (_, None) => warnings.push(Warning::unknown("termination", reason)),
        _ => {}
    }
    Some(result?.with_ending(ending.unwrap_or_default()))
}
