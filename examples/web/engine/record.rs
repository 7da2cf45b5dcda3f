//! A game with all that is known about it.

use reversi_core::{Color, sized::Game};
use reversi_formats::{Ending, GameResult, Tags};
use serde::Deserialize;

use crate::{Result, game};

/// The names are those of a `Listing`, but `game` has the moves.
#[derive(Deserialize)]
struct Fields {
    game: String,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Option<Winner>,
    margin: Option<f64>,
    ending: Option<Cause>,
    komi: Option<f64>,
    dealt_moves: Option<usize>,
    random_start: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Black,
    White,
    Draw,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cause {
    Resignation,
    Time,
    Agreement,
}

/// Reads the JSON of a `GameRecord`.
pub(crate) fn read(json: &str) -> Result<(Game, Tags)> {
    let fields: Fields = serde_json::from_str(json)?;
    let result = fields.result.map(|winner| match (winner, fields.margin) {
        (_, Some(margin)) => GameResult::from_margin(margin),
        (Winner::Black, None) => GameResult::win(Color::Black),
        (Winner::White, None) => GameResult::win(Color::White),
        (Winner::Draw, None) => GameResult::from_margin(0.0),
    });
    let ending = match fields.ending {
        Some(Cause::Resignation) => Ending::Resignation,
        Some(Cause::Time) => Ending::Time,
        Some(Cause::Agreement) => Ending::Agreement,
        None => Ending::Normal,
    };
    let mut tags = Tags::default();
    (tags.black, tags.white) = (fields.black, fields.white);
    (tags.event, tags.date) = (fields.event, fields.date);
    tags.result = result.map(|result| result.with_ending(ending));
    (tags.komi, tags.random_start) = (fields.komi, fields.random_start);
    tags.dealt_moves = fields.dealt_moves.unwrap_or(0);
    Ok((game::read(&fields.game)?, tags))
}
