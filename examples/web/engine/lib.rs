//! What the page asks of the crates, as a WebAssembly module.
//!
//! A game crosses the border as its transcript, and everything else as JSON. `src/types.ts` has
//! the shapes of that JSON.

pub mod book;
pub mod combat;
pub mod files;
pub mod game;
mod puzzles;
mod record;
pub mod worker;

use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;
