//! The book's moves, for the page to list.

use reversi_core::sized;
use reversi_search::book::{Book, BookMove};
use reversi_study::opening::Opening;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, game};

/// A book on the page's own thread, since looking a position up is quick.
#[wasm_bindgen]
#[derive(Debug)]
pub struct OpeningBook(Book);

#[wasm_bindgen]
impl OpeningBook {
    /// Reads a book's file.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<OpeningBook> {
        Ok(OpeningBook(Book::read(bytes)?))
    }

    /// Its moves after a game, best first, each with its value and the opening that it makes.
    pub fn moves(&self, game: &str) -> Result<String> {
        let Some(board) = game::read(game)?.board().to_standard() else { return Ok("[]".into()) };
        let row = |choice: &BookMove| {
            let opening = board.play(choice.square()).ok().and_then(Opening::of_board);
            json!({
                "move": sized::Square::from(choice.square()),
                "score": choice.value(),
                "opening": opening.map(Opening::name),
            })
        };
        Ok(json!(Vec::from_iter(self.0.moves(board).iter().map(row))).to_string())
    }
}
