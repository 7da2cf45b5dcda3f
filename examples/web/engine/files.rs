//! Reading and writing files of games.

use reversi_core::{record::Record, sized::Size};
use reversi_formats::{Format, Reader};
use reversi_study::{Listing, picture::Picture};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, game, record};

/// The games of a file in any format, and a message about each record that is bad or doubtful.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(bytes: &[u8]) -> String {
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for entry in Reader::new(bytes).of_any_size(Size::STANDARD) {
        match entry {
            Ok(entry) => {
                faults.extend(entry.warning.map(|doubt| format!("{}: {doubt}", entry.place)));
                let game = entry.record.into_sized().into_game();
                let listing = Listing::new(entry.place.record(), &game, &entry.tags);
                let mut fields = json!(listing);
                fields["readable_date"] = listing.readable_date().into();
                fields["random_start"] = entry.tags.random_start.into();
                fields["game"] = game::write(game).into();
                games.push(fields);
            }
            Err(error) => faults.push(error.to_string()),
        }
    }
    json!({ "games": games, "faults": faults }).to_string()
}

/// A game as PGN, or as GGF if its board is not the standard one.
#[wasm_bindgen(js_name = writeRecord)]
pub fn write_record(record: &str) -> Result<String> {
    let (game, tags) = record::read(record)?;
    Ok(match game.to_standard() {
        Some(game) => Format::Pgn.display(&Record::Game(game), &tags).to_string(),
        None => Format::Ggf
            .display_sized(&Record::Game(game), &tags)
            .expect("GGF has every size")
            .to_string(),
    })
}

/// A game as an SVG picture with its moves numbered.
#[wasm_bindgen]
pub fn picture(game: &str) -> Result<String> {
    Ok(Picture::of_sheet(&game::read(game)?.sheet()).to_string())
}
