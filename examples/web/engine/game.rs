//! The rules. These calls are quick, so the page makes them on its own thread.

use reversi_core::{
    Color, Move, Outcome, Rules, SquareSet,
    record::{AnyRecord, Record},
    sized::{Game, Position, Size, Square},
};
use reversi_formats::{Format, Tags};
use reversi_study::opening::Opening;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::Result;

/// Reads a transcript. Forced passes are played at once, here and in everything that the page sees.
pub(crate) fn read(text: &str) -> Result<Game> {
    let mut game = AnyRecord::parse(text, Size::STANDARD)?.into_sized().into_game();
    let _ = game.play(Move::Pass);
    Ok(game)
}

pub(crate) fn write(game: Game) -> String {
    let (record, tags) = (Record::Game(game), Tags::default());
    let written = Format::Transcript.display_sized(&record, &tags);
    written.expect("every board has transcripts").to_string()
}

fn squares_played(game: &Game) -> impl Iterator<Item = Square> {
    game.moves().filter_map(Move::square)
}

/// A game with no move yet.
#[wasm_bindgen(js_name = newGame)]
pub fn new_game(size: usize) -> Result<String> {
    Ok(write(Game::from_position(Position::start_sized(Size::new(size)?))))
}

/// The game after one more move.
#[wasm_bindgen]
pub fn play(game: &str, square: &str) -> Result<String> {
    let mut game = read(game)?;
    game.play(square.parse::<Square>()?)?;
    Ok(write(game))
}

/// The game's first moves, passes not counted.
#[wasm_bindgen]
pub fn truncate(game: &str, moves: usize) -> Result<String> {
    let whole = read(game)?;
    let mut game = Game::from_position(whole.start());
    squares_played(&whole).take(moves).try_for_each(|square| game.play_inferring_pass(square))?;
    Ok(write(game))
}

/// Everything that the page draws of a game.
#[wasm_bindgen]
pub fn view(game: &str) -> Result<String> {
    let game = read(game)?;
    let (position, legal) = (game.position(), game.board().legal_squares());
    let squares = game.board().squares().into_iter().map(|square| {
        json!({ "name": square, "disc": position.color_at(square), "legal": legal.contains(square) })
    });
    let moves = game.history().iter().filter_map(|(before, played)| {
        Some(json!({ "square": played.square()?, "color": before.turn() }))
    });
    let passed = game.history().last().filter(|(_, played)| *played == Move::Pass);
    let result = position.outcome().map(|outcome| match outcome {
        Outcome::Win(side) => json!({ "winner": side, "margin": position.final_score(side).get() }),
        Outcome::Draw => json!({ "winner": null, "margin": 0 }),
    });
    let view = json!({
        "game": write(game.clone()),
        "size": game.board().size().get(),
        "squares": Vec::from_iter(squares),
        "moves": Vec::from_iter(moves),
        "turn": position.turn(),
        "discs": {
            "black": position.discs(Color::Black).count(),
            "white": position.discs(Color::White).count(),
        },
        "passed": passed.map(|(before, _)| before.turn()),
        "result": result,
        "opening": Opening::of_game(&game).map(Opening::name),
    });
    Ok(view.to_string())
}
