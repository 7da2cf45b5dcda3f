//! Named values about a game, whether they are lines such as `Black: Ada`, a table's columns or JSON.

use alloc::string::String;

use super::{GameResult, Tags, result::Score};
use crate::{Color, Position};

#[derive(Default)]
pub(crate) struct Fields {
    /// The values by [`Key`].
    values: [Option<String>; 8],
    /// A score that came without a name.
    pub(crate) score: Option<Score>,
}

#[derive(Clone, Copy)]
enum Key {
    Black,
    White,
    BlackDiscs,
    WhiteDiscs,
    Event,
    Date,
    Result,
    Winner,
}

impl Key {
    /// Letter case and punctuation mean nothing, so `black_player` is `Black Player`.
    fn named(name: &str) -> Option<Key> {
        let name = name.to_ascii_lowercase().replace(|next: char| !next.is_alphanumeric(), "");
        let name = name.strip_suffix("name").unwrap_or(&name).replace("player", "");
        let counted = ["discs", "disks", "stones", "score", "count"];
        Some(match (&*name, counted.iter().find_map(|word| name.strip_suffix(word))) {
            (_, Some("black")) => Key::BlackDiscs,
            (_, Some("white")) => Key::WhiteDiscs,
            ("black", _) => Key::Black,
            ("white", _) => Key::White,
            ("event" | "tournament", _) => Key::Event,
            ("date" | "day" | "year", _) => Key::Date,
            ("result" | "score", _) => Key::Result,
            ("winner" | "victor", _) => Key::Winner,
            _ => return None,
        })
    }
}

impl Fields {
    /// Keeps a value, if its name is known.
    pub(crate) fn set(&mut self, name: &str, value: &str) {
        if let Some(key) = Key::named(name) {
            self.values[key as usize] = Some(value.trim().into());
        }
    }

    /// The same, unless that would replace a value. It says whether it did not.
    pub(crate) fn add(&mut self, name: &str, value: &str) -> bool {
        let is_new = Key::named(name).is_none_or(|key| self.values[key as usize].is_none());
        if is_new {
            self.set(name, value);
        }
        is_new
    }

    /// The tags without a result.
    pub(crate) fn names(&self) -> Tags {
        let [black, white, event, date] = [Key::Black, Key::White, Key::Event, Key::Date]
            .map(|key| self.get(key).map(String::from));
        Tags { black, white, event, date, ..Tags::default() }
    }

    /// The tags of a game that ends in this position.
    pub(crate) fn tags(&self, end: Position) -> Tags {
        // Apps count the discs of a game in progress too.
        let score = self.score().filter(|score| end.board().is_over() || !score.counts(end));
        let result = score.and_then(|score| score.result(end)).or_else(|| self.winner());
        Tags { result, ..self.names() }
    }

    fn get(&self, key: Key) -> Option<&str> {
        self.values[key as usize].as_deref().filter(|value| !value.is_empty())
    }

    fn score(&self) -> Option<Score> {
        let discs = |key| self.get(key)?.parse().ok().filter(|&discs: &u32| discs <= 64);
        let counted = || {
            let black = discs(Key::BlackDiscs)?;
            Some(Score::Discs([black, discs(Key::WhiteDiscs).unwrap_or(64 - black)]))
        };
        self.score.or_else(|| Score::parse(self.get(Key::Result)?)).or_else(counted)
    }

    /// Data sets disagree on what 0 means, so it is left to the board.
    fn winner(&self) -> Option<GameResult> {
        match self.get(Key::Winner)? {
            "1" => Some(GameResult::win(Color::Black)),
            "-1" => Some(GameResult::win(Color::White)),
            word if word.eq_ignore_ascii_case("draw") => Some(GameResult::from_margin(0.0)),
            word => word.parse().ok().map(GameResult::win),
        }
    }
}
