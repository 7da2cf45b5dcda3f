//! Named values about a game, whether they are lines such as `Black: Ada`, a table's columns or JSON.

use reversi_core::{Color, Position};

use super::result::WrittenResult;
use crate::{GameResult, Tags};

#[derive(Default)]
pub(crate) struct Fields {
    /// The values by [`Key`].
    values: [Option<String>; 8],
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
    /// Keeps the first value of each known name.
    pub(crate) fn of<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Fields {
        let mut fields = Fields::default();
        for (name, value) in pairs {
            let value = value.trim();
            // A small number is a count of discs or a day of the month, and neither a name nor a date.
            let key = match (Key::named(name), value.parse::<u8>().is_ok_and(|count| count <= 64)) {
                (Some(Key::Black), true) => Key::BlackDiscs,
                (Some(Key::White), true) => Key::WhiteDiscs,
                (None, _) | (Some(Key::Date), true) => continue,
                (Some(key), _) => key,
            };
            fields.values[key as usize].get_or_insert_with(|| value.into());
        }
        fields
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.iter().all(Option::is_none)
    }

    /// Whether these say nothing but how the game ended.
    pub(crate) fn is_result(&self) -> bool {
        !self.is_empty() && self.names() == Tags::default()
    }

    pub(crate) fn overlaps(&self, other: &Fields) -> bool {
        self.values.iter().zip(&other.values).any(|(own, theirs)| own.is_some() && theirs.is_some())
    }

    /// Takes more fields, unless one would replace a value.
    pub(crate) fn add(&mut self, other: Fields) -> Option<()> {
        (!self.overlaps(&other)).then(|| self.update(other))
    }

    /// Takes more fields, in place of any values that they repeat.
    pub(crate) fn update(&mut self, other: Fields) {
        for (own, theirs) in self.values.iter_mut().zip(other.values) {
            *own = theirs.or(own.take());
        }
    }

    /// The tags without a result.
    pub(crate) fn names(&self) -> Tags {
        let [black, white, event, date] = [Key::Black, Key::White, Key::Event, Key::Date]
            .map(|key| self.get(key).map(String::from));
        Tags { black, white, event, date, ..Tags::default() }
    }

    /// The tags of a game that ends in this position, and whose moves may have a score after them.
    pub(crate) fn tags(&self, end: Position, score: Option<WrittenResult>) -> Tags {
        // Apps count the discs of a game in progress too, or leave zeros.
        let is_result = |score: &WrittenResult| {
            !matches!(score, WrittenResult::Discs([0, 0]))
                && (end.board().is_over() || !score.counts(end))
        };
        let score = score.or_else(|| self.score()).filter(is_result);
        let result = score.and_then(|score| score.result(end)).or_else(|| self.winner());
        Tags { result, ..self.names() }
    }

    fn get(&self, key: Key) -> Option<&str> {
        self.values[key as usize].as_deref().filter(|value| !value.is_empty())
    }

    fn score(&self) -> Option<WrittenResult> {
        let discs = |key| self.get(key)?.parse().ok().filter(|&discs: &u32| discs <= 64);
        let counted = || {
            let black = discs(Key::BlackDiscs)?;
            Some(WrittenResult::Discs([black, discs(Key::WhiteDiscs).unwrap_or(64 - black)]))
        };
        self.get(Key::Result).and_then(WrittenResult::parse).or_else(counted)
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
