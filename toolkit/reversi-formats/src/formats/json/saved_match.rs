//! What `reversi match --save` writes: a header with the players, and then a line for each game.

use reversi_core::{Color, Move, record::AnyRecord, sized::Size};
use serde_json::Value;

use crate::{Ending, GameResult, ReadErrorKind, Tags, error::RecordError};

pub(super) fn players(root: &Value) -> Option<Vec<String>> {
    let is_header = root["format"] == "reversi-match" && root["version"] == 1;
    let names = root["players"].as_array().filter(|_| is_header)?;
    names.iter().map(|name| name.as_str().map(String::from)).collect()
}

pub(super) fn is_game(root: &Value) -> bool {
    root["moves"].is_string() && root["opening_moves"].is_u64()
}

pub(super) fn read(root: &Value, players: &[String]) -> Result<(AnyRecord, Tags), ReadErrorKind> {
    let record = record(root["moves"].as_str().unwrap_or_default())?;
    let number = |key: &str| usize::try_from(root[key].as_u64()?).ok();
    let name = |side| players.get(number(side)?).cloned();
    let game = record.clone().into_sized().into_game();
    let opening = game.moves().take(number("opening_moves").unwrap_or(0));

    let forfeit = &root["forfeit"];
    let loser = forfeit["color"].as_str().and_then(|color| color.parse::<Color>().ok());
    let ending = match forfeit["kind"].as_str() {
        Some("resignation") => Ending::Resignation,
        Some("time") => Ending::Time,
        _ => Ending::Normal,
    };
    let tags = Tags {
        black: name("black"),
        white: name("white"),
        result: loser.map(|loser| GameResult::win(!loser).with_ending(ending)),
        dealt_moves: opening.filter_map(Move::square).count(),
        ..Tags::default()
    };
    Ok((record, tags))
}

pub(super) fn record(text: &str) -> Result<AnyRecord, ReadErrorKind> {
    AnyRecord::parse(text, Size::STANDARD).map_err(|error| RecordError::from(error).kind)
}
