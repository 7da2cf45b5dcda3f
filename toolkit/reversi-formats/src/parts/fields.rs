//! Named values about a game, whether they are lines such as `Black: Ada`,  a table's columns or JSON.

use reversi_core::{Color, Position};

use super::{
    result::{WrittenResult, color_named, ended, ending_named, first_result},
    values::number,
};
use crate::{Ending, GameResult, ReadErrorKind, Tags, Warning};

/// An opening of XOT has this many moves.
pub(crate) const XOT_MOVES: usize = 8;

#[derive(Default)]
pub(crate) struct Fields {
    values: Vec<(Key, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Player(Color),
    /// A small number under a bare colour, which may count discs or stand for a player.
    Number(Color),
    Discs(Color),
    /// Othello Sensei's spelling, in which a game that is not over has 0 for the side to move.
    Disks(Color),
    Event,
    Date,
    Result,
    Winner,
    Termination,
    Komi,
    Variant,
}

/// Letter case and punctuation mean nothing, so `black_player` is `Black Player`.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars().filter(|next| next.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Key {
    fn of(name: &str, value: &str) -> Option<Key> {
        let full = plain_name(name);
        let name = full.strip_suffix("name").unwrap_or(&full).replace("player", "");
        let side = |word: &str| color_named(word).filter(|_| word.len() > 1);
        let counted = |word: &&str| side(name.strip_suffix(word)?);
        Some(match &*name {
            "event" | "tournament" | "大会" => Key::Event,
            // A small number is a day of the month.
            "date" | "day" | "year" | "日付" if count(value).is_none() => Key::Date,
            "result" | "score" | "結果" => Key::Result,
            "winner" | "victor" | "勝者" => Key::Winner,
            "termination" => Key::Termination,
            "komi" => Key::Komi,
            "variant" => Key::Variant,
            _ => None
                .or(side(&full).filter(|_| count(value).is_some()).map(Key::Number))
                .or(side(name.trim_end_matches('番')).map(Key::Player))
                .or(counted(&"disks").map(Key::Disks))
                .or(["discs", "stones", "score", "count"]
                    .iter()
                    .find_map(counted)
                    .map(Key::Discs))?,
        })
    }

    fn is_name(self) -> bool {
        matches!(self, Key::Player(_) | Key::Event | Key::Date)
    }
}

impl Fields {
    /// Keeps the first value of each known name.
    pub(crate) fn of<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Fields {
        let mut fields = Fields::default();
        for (name, value) in pairs {
            let key = Key::of(name, value.trim()).filter(|&key| !fields.has(key));
            fields.values.extend(key.map(|key| (key, value.trim().into())));
        }
        fields
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn has_names(&self) -> bool {
        self.values.iter().any(|(key, _)| key.is_name())
    }

    /// Whether these say nothing but how the game ended.
    pub(crate) fn is_result(&self) -> bool {
        !self.is_empty() && !self.has_names()
    }

    /// Whether these have a player or a result, which are of no use without a game.
    pub(crate) fn need_game(&self) -> bool {
        self.values.iter().any(|(key, _)| !matches!(key, Key::Event | Key::Date))
    }

    /// Whether both name a player of the same colour.
    pub(crate) fn repeats_player(&self, other: &Fields) -> bool {
        other.values.iter().any(|&(key, _)| matches!(key, Key::Player(_)) && self.has(key))
    }

    pub(crate) fn overlaps(&self, other: &Fields) -> bool {
        other.values.iter().any(|&(key, _)| self.has(key))
    }

    /// Takes more fields, in place of any values that they repeat.
    pub(crate) fn update(&mut self, other: Fields) {
        self.values.retain(|&(key, _)| !other.has(key));
        self.values.extend(other.values);
    }

    /// Takes the names of more fields, without their values.
    pub(crate) fn note(&mut self, other: &Fields) {
        self.update(Fields {
            values: other.values.iter().map(|&(key, _)| (key, String::new())).collect(),
        });
    }

    /// The tags without a result.
    pub(crate) fn names(&self) -> Tags {
        let keys = [Key::Player(Color::Black), Key::Player(Color::White), Key::Event, Key::Date];
        let [black, white, event, date] = keys.map(|key| self.get(key).map(String::from));
        Tags { black, white, event, date, ..Tags::default() }
    }

    /// The tags of a game that ends in this position, and whose moves may have a score after them.
    pub(crate) fn tags(
        &self,
        end: Position,
        score: Option<WrittenResult>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Tags, ReadErrorKind> {
        if self.is_empty() && score.is_none() {
            return Ok(Tags::default());
        }
        let mut tags = self.names();
        let counts_discs = self.numbers_count_discs(end);
        for (name, color) in [(&mut tags.black, Color::Black), (&mut tags.white, Color::White)] {
            let number = self.get(Key::Number(color)).filter(|_| !counts_discs);
            *name = name.take().or(number.map(String::from));
        }
        tags.dealt_moves =
            self.get(Key::Variant).map_or(Ok(0), |variant| dealt_in(variant, warnings))?;
        tags.komi = self.read(Key::Komi, "komi", warnings, number);

        let outcome = |text: &str| outcome(text, &tags, end);
        let given = [
            score,
            self.read(Key::Result, "result", warnings, outcome),
            self.discs(end, counts_discs, warnings),
            self.read(Key::Winner, "winner", warnings, outcome),
        ];
        // Apps count the discs of a game in progress too, or leave zeros.
        let is_result = |score: &WrittenResult| {
            !matches!(score, WrittenResult::Discs([0, 0]))
                && (end.board().is_over() || !score.counts(end))
        };
        let results =
            given.into_iter().flatten().filter(is_result).filter_map(|score| score.result(end));
        let result = first_result(results, warnings);
        let ending = self.read(Key::Termination, "termination", warnings, ending_named);
        tags.result = result.map(|result| ended(result, ending.unwrap_or_default(), 64));

        let is_by_discs =
            |result: &GameResult| result.ending() == Ending::Normal && tags.komi.is_none();
        if tags
            .result
            .filter(is_by_discs)
            .zip(end.outcome())
            .is_some_and(|(given, played)| given.outcome() != played)
        {
            warnings.push(Warning::OtherWinner);
        }
        Ok(tags)
    }

    fn has(&self, key: Key) -> bool {
        self.values.iter().any(|&(own, _)| own == key)
    }

    fn get(&self, key: Key) -> Option<&str> {
        let (_, value) = self.values.iter().find(|&&(own, _)| own == key)?;
        Some(&**value).filter(|value| !value.is_empty())
    }

    /// Gives a warning for a value that is there but is not understood.
    fn read<T>(
        &self,
        key: Key,
        field: &'static str,
        warnings: &mut Vec<Warning>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let is_blank =
            |value: &&str| ["-", "?", "na", "n/a", "nan", "null"].contains(&&*value.to_lowercase());
        let value = self.get(key).filter(|value| !is_blank(value))?;
        let parsed = parse(value);
        warnings.extend(parsed.is_none().then(|| Warning::unknown(field, value)));
        parsed
    }

    /// They do if the players have names of their own, or if the final board has these counts.
    fn numbers_count_discs(&self, end: Position) -> bool {
        [Color::Black, Color::White].into_iter().all(|color| {
            let number = self.get(Key::Number(color)).and_then(count);
            self.has(Key::Player(color))
                || number.is_none_or(|number| is_final_count(number, color, end))
        })
    }

    fn discs(
        &self,
        end: Position,
        with_numbers: bool,
        warnings: &mut Vec<Warning>,
    ) -> Option<WrittenResult> {
        if !end.board().is_over() && self.get(Key::Disks(end.turn())) == Some("0") {
            return None;
        }
        let [black, white] = [Color::Black, Color::White].map(|color| {
            let keys = [Key::Discs(color), Key::Disks(color)]
                .into_iter()
                .chain(with_numbers.then_some(Key::Number(color)));
            keys.into_iter().find_map(|key| self.read(key, "count of discs", warnings, count))
        });
        let other = |discs: u32| 64 - discs;
        Some(WrittenResult::Discs([black.or(white.map(other))?, white.or(black.map(other))?]))
    }
}

/// The moves that a variant of the game deals to the players.
pub(crate) fn dealt_in(variant: &str, warnings: &mut Vec<Warning>) -> Result<usize, ReadErrorKind> {
    match &*plain_name(variant) {
        name if name.contains("anti") || name.contains("reverse") => {
            return Err(ReadErrorKind::AntiGame);
        }
        name if name.contains("xot") => return Ok(XOT_MOVES),
        "" | "standard" | "normal" | "othello" | "reversi" | "fromposition" => {}
        _ => warnings.push(Warning::unknown("variant", variant)),
    }
    Ok(0)
}

/// Spreadsheets and pandas write a count as `40.0`.
fn count(text: &str) -> Option<u32> {
    number(text)
        .filter(|count| (0.0..=64.0).contains(count) && count.fract() == 0.0)
        .map(|count| count as u32)
}

/// With the empty squares, or without them.
fn is_final_count(discs: u32, color: Color, end: Position) -> bool {
    end.board().is_over()
        && (discs == end.discs(color).count()
            || 2 * discs as i32 - 64 == end.final_score(color).get())
}

/// A result or a winner: in words, as a player's name, or as 1 for Black and -1 for White.
fn outcome(text: &str, tags: &Tags, end: Position) -> Option<WrittenResult> {
    let win = |color| Some(WrittenResult::Known(GameResult::win(color)));
    let is = |name: &Option<String>| {
        name.as_ref().is_some_and(|name| name.to_lowercase() == text.to_lowercase())
    };
    // Data sets disagree on what other numbers mean, so those must fit the board.
    let fits = |value: f64| {
        let margin = f64::from(end.final_score(Color::Black).get());
        end.board().is_over()
            && (value == 0.0
                || value == margin
                || count(text).is_some_and(|discs| is_final_count(discs, Color::Black, end)))
    };
    match (is(&tags.black), is(&tags.white), number(text)) {
        (true, false, _) | (false, false, Some(1.0)) => win(Color::Black),
        (false, true, _) | (false, false, Some(-1.0)) => win(Color::White),
        (_, _, Some(value)) if fits(value) => Some(WrittenResult::Open),
        _ => color_named(text).and_then(win).or_else(|| WrittenResult::in_words(text)),
    }
}
