//! The openings and the statistics of a combat.

use reversi_core::sized::{Game, Position, Size};
use reversi_lab::arena::{Pairs, random_openings};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, game};

/// A few random moves, so that players who always choose alike still play different games.
#[wasm_bindgen(js_name = randomOpening)]
pub fn random_opening(size: usize, seed: u32) -> Result<String> {
    let start = Position::start_sized(Size::new(size)?);
    let opening = random_openings(start, size as u32 / 2, seed.into()).next();
    Ok(game::write(opening.unwrap_or(Game::from_position(start))))
}

/// The first player's lead in Elo, from its margin in each game. The games come in pairs.
#[wasm_bindgen]
pub fn elo(margins: &[i32]) -> String {
    let mut counts = [0; 5];
    for [first, second] in margins.as_chunks().0 {
        counts[(first.signum() + second.signum() + 2) as usize] += 1;
    }
    let elo = Pairs::new(counts).elo();
    json!(
        elo.map(|elo| json!({ "estimate": elo.estimate(), "low": elo.low(), "high": elo.high() }))
    )
    .to_string()
}
