use std::time::{Duration, UNIX_EPOCH};

use reversi_core::{Color, Game, Outcome, Rules, sized};
use reversi_formats::{Ending, Tags};
use serde::{Serialize, Serializer};

use crate::opening::Opening;

/// What a list of games says about one. It serialises with the fields of `reversi study games --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing<'a> {
    /// The game's number in its file.
    pub game: u64,
    /// Black's name.
    pub black: Option<&'a str>,
    /// White's name.
    pub white: Option<&'a str>,
    /// Who won, on record or else on the board.
    #[serde(serialize_with = "write_outcome")]
    pub result: Option<Outcome>,
    /// Black's margin, komi included.
    pub margin: Option<f64>,
    /// What ended the game.
    #[serde(serialize_with = "write_ending")]
    pub ending: Ending,
    /// The discs that are taken from Black's margin.
    pub komi: Option<f64>,
    /// The number of first moves that were dealt to the players.
    pub dealt_moves: usize,
    /// The tournament or the place.
    pub event: Option<&'a str>,
    /// The date, as it was written.
    pub date: Option<&'a str>,
    /// The name of the opening.
    pub opening: Option<&'static str>,
    /// The game itself.
    #[serde(serialize_with = "write_moves")]
    pub moves: &'a sized::Game,
}

impl<'a> Listing<'a> {
    /// The row of the game with this number.
    pub fn new(number: u64, game: &'a sized::Game, tags: &'a Tags) -> Listing<'a> {
        let result = tags.result_of(game);
        Listing {
            game: number,
            black: tags.black.as_deref(),
            white: tags.white.as_deref(),
            result: result.map(|result| result.outcome()),
            margin: result.and_then(|result| result.margin()),
            ending: result.map(|result| result.ending()).unwrap_or_default(),
            komi: tags.komi,
            dealt_moves: tags.dealt_moves,
            event: tags.event.as_deref(),
            date: tags.date.as_deref(),
            opening: Opening::of_game(game).map(Opening::name),
            moves: game,
        }
    }

    /// The date as it was written, unless that is a Unix time.
    pub fn readable_date(&self) -> Option<String> {
        self.date.map(readable_date)
    }
}

pub(crate) fn write_outcome<S: Serializer>(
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

pub(crate) fn write_ending<S: Serializer>(
    ending: &Ending,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let word = match ending {
        Ending::Resignation => Some("resignation"),
        Ending::Time => Some("time"),
        Ending::Agreement => Some("agreement"),
        _ => None,
    };
    word.serialize(serializer)
}

fn write_moves<S: Serializer>(game: &Game<impl Rules>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(game)
}

/// Old GGF files give a Unix time for a date.
pub(crate) fn readable_date(date: &str) -> String {
    let seconds = date.parse::<u32>().ok().filter(|_| date.len() > 8);
    let moment = seconds.map(|seconds| UNIX_EPOCH + Duration::from_secs(seconds.into()));
    moment.map_or(date.into(), |moment| humantime::format_rfc3339_seconds(moment).to_string())
}
