use std::fmt;

use reversi_core::{Color, Game, Outcome, Rules, record::Tags, sized};
use reversi_search::opening::Opening;
use serde::{Serialize, Serializer};

use super::{printable, readable_date};

/// A game as a row of a table, or with the fields of `reversi study games --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Listing<'a> {
    game: u64,
    black: Option<&'a str>,
    white: Option<&'a str>,
    #[serde(serialize_with = "write_outcome")]
    result: Option<Outcome>,
    margin: Option<f64>,
    event: Option<&'a str>,
    date: Option<&'a str>,
    opening: Option<&'static str>,
    #[serde(serialize_with = "write_moves")]
    moves: &'a sized::Game,
}

impl<'a> Listing<'a> {
    /// The line above the rows.
    pub const HEADER: &'static str = "   game  black                   white                   result         date        event, opening";

    /// The row of the game with this number.
    pub fn new(number: u64, game: &'a sized::Game, tags: &'a Tags) -> Listing<'a> {
        let result = tags.result_of(game);
        Listing {
            game: number,
            black: tags.black.as_deref(),
            white: tags.white.as_deref(),
            result: result.map(|result| result.outcome()),
            margin: result.and_then(|result| result.margin()),
            event: tags.event.as_deref(),
            date: tags.date.as_deref(),
            opening: Opening::of_game(game).map(Opening::name),
            moves: game,
        }
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = self.date.map(readable_date);
        let [black, white, date] =
            [self.black, self.white, date.as_deref()].map(|text| printable(text.unwrap_or("-")));
        let result = match (self.result, self.margin) {
            (Some(Outcome::Win(winner)), Some(margin)) => format!("{winner} by {}", margin.abs()),
            (Some(Outcome::Win(winner)), None) => format!("{winner} won"),
            (Some(Outcome::Draw), _) => "draw".into(),
            (None, _) => "unfinished".into(),
        };
        let rest =
            printable(&Vec::from_iter(self.event.into_iter().chain(self.opening)).join(", "));
        write!(f, "{:7}  {black:22}  {white:22}  {result:13}  {date:10.10}  {rest}", self.game)
    }
}

fn write_outcome<S: Serializer>(
    outcome: &Option<Outcome>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let word = outcome.map(|outcome| match outcome {
        Outcome::Win(Color::Black) => "black",
        Outcome::Win(Color::White) => "white",
        Outcome::Draw => "draw",
    });
    word.serialize(serializer)
}

fn write_moves<S: Serializer>(game: &Game<impl Rules>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(game)
}
