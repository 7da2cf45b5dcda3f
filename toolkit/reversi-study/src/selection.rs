//! Choosing games by their tags and their positions.

use std::ops::RangeInclusive;

use reversi_core::{
    Board, Color, Game, Position, Rules, SquareSet, Symmetry,
    record::{AnyRecord, Record},
    sized,
};
use reversi_formats::Tags;

use crate::{listing::readable_date, opening::Opening};

/// The games that meet all of some conditions. The default has none, and admits every game.
///
/// A player or an event matches if its name has all of the given words, in any order and any case.
///
/// ```
/// use reversi_formats::Reader;
/// use reversi_study::Selection;
///
/// let mut selection = Selection::default().with_opening("tiger")?;
/// let entries = Reader::new("f5d6c3d3c4\nf5f6\nc4e3f6e6f5c5".as_bytes()).of_any_size(Default::default());
/// assert_eq!(entries.flatten().filter(|entry| selection.admits(&entry.record, &entry.tags)).count(), 2);
/// selection.check()?;
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Selection {
    player: Option<String>,
    color: Option<Color>,
    event: Option<String>,
    years: Option<RangeInclusive<u16>>,
    /// A game must reach a position from each of these lists.
    targets: Vec<Vec<Images>>,
    has_met_player: bool,
    has_met_event: bool,
    has_admitted: bool,
    has_refused: bool,
}

/// Why a [`Selection`] has no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SelectionError {
    /// No game has a player of this name.
    #[error("no game has a player named `{0}`")]
    UnknownPlayer(String),
    /// No game has an event of this name.
    #[error("no game has an event named `{0}`")]
    UnknownEvent(String),
    /// No opening has this name.
    #[error("no opening is named `{0}`; the names are {names}", names = opening_names())]
    UnknownOpening(String),
    /// No game meets all of the conditions.
    #[error("no game meets all of the conditions")]
    Empty,
}

impl Selection {
    /// The games of this player.
    #[must_use]
    pub fn with_player(self, name: &str) -> Selection {
        Selection { player: Some(name.into()), ..self }
    }

    /// The games in which the player has this colour. Only this is one of the [sides](Selection::sides).
    #[must_use]
    pub fn with_color(self, color: Color) -> Selection {
        Selection { color: Some(color), ..self }
    }

    /// The games of this tournament or place.
    #[must_use]
    pub fn with_event(self, name: &str) -> Selection {
        Selection { event: Some(name.into()), ..self }
    }

    /// The games whose dates have one of these years, in four digits or as a Unix time.
    #[must_use]
    pub fn with_years(self, years: RangeInclusive<u16>) -> Selection {
        Selection { years: Some(years), ..self }
    }

    /// The games that reach this position, under any symmetry.
    #[must_use]
    pub fn with_position(mut self, position: Position<impl Rules>) -> Selection {
        self.targets.push(vec![Images::new(position.to_sized())]);
        self
    }

    /// The games that go through the [`Opening`] of this name. The word `Opening` may be left out.
    ///
    /// # Errors
    ///
    /// If none has that name.
    pub fn with_opening(mut self, name: &str) -> Result<Selection, SelectionError> {
        let plain = |name: &str| Vec::from_iter(words(name).filter(|word| word != "opening"));
        let is_named = |opening: &Opening| {
            opening
                .name()
                .split(" / ")
                .chain([opening.name()])
                .any(|known| plain(known) == plain(name))
        };
        let named = Vec::from_iter(
            Opening::all().filter(is_named).map(|opening| Images::of_opening(opening.board())),
        );
        if named.is_empty() {
            return Err(SelectionError::UnknownOpening(name.into()));
        }
        self.targets.push(named);
        Ok(self)
    }

    /// The sides of a game that are of interest: the player's, or else both.
    pub fn sides(&self, tags: &Tags) -> Vec<Color> {
        let mut sides = self.sides_of_player(tags);
        sides.retain(|&side| self.color.is_none_or(|color| color == side));
        sides
    }

    /// Whether a record meets the conditions.
    pub fn admits(&mut self, record: &AnyRecord, tags: &Tags) -> bool {
        let is_at_event = is_named(&tags.event, &self.event);
        self.has_met_event |= is_at_event;
        self.has_met_player |= !self.sides_of_player(tags).is_empty();
        let is_admitted = is_at_event
            && !self.sides(tags).is_empty()
            && self
                .years
                .as_ref()
                .is_none_or(|years| year(tags).is_some_and(|year| years.contains(&year)))
            && match record {
                AnyRecord::Standard(record) => self.has_targets(record),
                AnyRecord::Other(record) => self.has_targets(record),
            };
        self.has_admitted |= is_admitted;
        self.has_refused |= !is_admitted;
        is_admitted
    }

    /// Call this after the last game.
    ///
    /// # Errors
    ///
    /// If it has refused every game, with the likeliest cause.
    pub fn check(&self) -> Result<(), SelectionError> {
        match (self.player.clone(), self.event.clone()) {
            _ if self.has_admitted || !self.has_refused => Ok(()),
            (Some(name), _) if !self.has_met_player => Err(SelectionError::UnknownPlayer(name)),
            (_, Some(name)) if !self.has_met_event => Err(SelectionError::UnknownEvent(name)),
            _ => Err(SelectionError::Empty),
        }
    }

    fn sides_of_player(&self, tags: &Tags) -> Vec<Color> {
        let names = [(Color::Black, &tags.black), (Color::White, &tags.white)].into_iter();
        names.filter(|(_, name)| is_named(name, &self.player)).map(|(side, _)| side).collect()
    }

    fn has_targets(&self, record: &Record<impl Rules>) -> bool {
        let reaches = |target: &Images| match record {
            Record::Game(game) => target.index_in(game).is_some(),
            Record::Problem(problem) => target.is(problem.position()),
        };
        self.targets.iter().all(|choices| choices.iter().any(reaches))
    }
}

/// A position under every symmetry.
#[derive(Clone, Debug)]
pub(crate) struct Images {
    images: [sized::Position; 8],
    empties: u32,
}

impl Images {
    pub(crate) fn new(position: sized::Position) -> Images {
        let images = Symmetry::ALL.map(|symmetry| position.transform(symmetry));
        Images { images, empties: position.board().empties().count() }
    }

    /// No opening has a pass, so the number of empty squares tells whose turn it is.
    fn of_opening(board: Board) -> Images {
        let turn =
            if board.empties().count().is_multiple_of(2) { Color::Black } else { Color::White };
        Images::new(Position::new(board, turn).to_sized())
    }

    pub(crate) fn is(&self, position: Position<impl Rules>) -> bool {
        position.board().empties().count() == self.empties
            && self.images.contains(&position.to_sized())
    }

    /// The number of moves after which a game reaches it, passes included.
    pub(crate) fn index_in(&self, game: &Game<impl Rules>) -> Option<usize> {
        game.positions().position(|position| self.is(position))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|symbol: char| !symbol.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

fn is_named(name: &Option<String>, wanted: &Option<String>) -> bool {
    match (name, wanted) {
        (_, None) => true,
        (None, _) => false,
        // A name may be all punctuation.
        (Some(name), Some(wanted)) if words(wanted).next().is_none() => name == wanted,
        (Some(name), Some(wanted)) => words(wanted).all(|word| words(name).any(|own| own == word)),
    }
}

fn year(tags: &Tags) -> Option<u16> {
    let date = readable_date(tags.date.as_ref()?);
    let mut numbers = date.split(|symbol: char| !symbol.is_ascii_digit());
    numbers.find(|digits| [4, 8].contains(&digits.len()))?[..4].parse().ok()
}

fn opening_names() -> String {
    Vec::from_iter(Opening::all().map(Opening::name)).join(", ")
}
