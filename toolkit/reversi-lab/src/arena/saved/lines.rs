//! The two kinds of line, and the checks that make records of them.

use std::{str::FromStr, time::Duration};

use reversi_core::{Color, DiscDiff, Game, ParseError, Rules};
use serde::{Deserialize, Serialize};

use super::Header;
use crate::arena::{Arena, Forfeit, ForfeitKind, GameRecord, Thinking, schedule};

pub(super) const FORMAT: &str = "reversi-match";
pub(super) const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct HeaderLine {
    format: String,
    version: u64,
    players: Vec<String>,
    seed: u64,
    games: u64,
    clock: Option<[f64; 2]>,
    conditions: String,
}

impl From<Header> for HeaderLine {
    fn from(Header { players, seed, games, clock, conditions }: Header) -> HeaderLine {
        let format = FORMAT.into();
        HeaderLine { format, version: VERSION, players, seed, games, clock, conditions }
    }
}

impl HeaderLine {
    pub(super) fn check(self) -> Result<Header, String> {
        let HeaderLine { players, seed, games, clock, conditions, .. } = self;
        Arena::check_entrants(players.len()).map_err(|error| error.to_string())?;
        Ok(Header { players, seed, games, clock, conditions })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "", deserialize = "Game<B>: FromStr<Err = ParseError>"))]
pub(super) struct GameLine<B: Rules> {
    game: u64,
    black: usize,
    white: usize,
    moves: Game<B>,
    opening_moves: usize,
    score: Option<DiscDiff>,
    seconds: [f64; 2],
    longest_move: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<ForfeitField>,
}

#[derive(Serialize, Deserialize)]
struct ForfeitField {
    color: Color,
    #[serde(with = "KindField")]
    kind: ForfeitKind,
    reason: String,
}

/// Keeps serde out of the public type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "ForfeitKind", rename_all = "snake_case")]
enum KindField {
    Resignation,
    IllegalMove,
    Time,
    Failure,
}

impl<B: Rules> From<&GameRecord<B>> for GameLine<B> {
    fn from(record: &GameRecord<B>) -> GameLine<B> {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        let field = |Forfeit { color, kind, reason }| ForfeitField { color, kind, reason };
        GameLine {
            game: record.number,
            black: record.player(Color::Black),
            white: record.player(Color::White),
            moves: record.game.clone(),
            opening_moves: record.opening_moves,
            score: record.margin(Color::Black),
            seconds: record.thinking.map(|thinking| seconds(thinking.total)),
            longest_move: record.thinking.map(|thinking| seconds(thinking.longest)),
            forfeit: record.forfeit.clone().map(field),
        }
    }
}

impl<B: Rules> GameLine<B> {
    pub(super) fn check(self, header: &Header) -> Result<GameRecord<B>, String> {
        let duration = |seconds: f64| {
            Duration::try_from_secs_f64(seconds).map_err(|_| format!("{seconds} is no time"))
        };
        let thinking = |side: usize| -> Result<Thinking, String> {
            let (total, longest) = (self.seconds[side], self.longest_move[side]);
            Ok(Thinking { total: duration(total)?, longest: duration(longest)? })
        };
        let forfeit = |ForfeitField { color, kind, reason }| Forfeit { color, kind, reason };
        let record = GameRecord {
            number: self.game,
            players: [self.black, self.white],
            thinking: [thinking(0)?, thinking(1)?],
            game: self.moves,
            opening_moves: self.opening_moves,
            forfeit: self.forfeit.map(forfeit),
        };

        let entrants = header.players.len();
        let place = record.number % schedule::games_per_round(entrants);
        let fault = if record.number >= header.games {
            "its number is beyond the games of the match"
        } else if schedule::seatings(entrants).nth(place as usize) != Some(record.players) {
            "these are not its players"
        } else if record.opening_moves > record.game.moves().len() {
            "its opening is longer than its moves"
        } else if record.forfeit.is_none() && record.game.position().outcome().is_none() {
            "it is neither played out nor forfeited"
        } else if record.margin(Color::Black) != self.score {
            "its moves do not give its score"
        } else {
            return Ok(record);
        };
        Err(format!("game {}: {fault}", record.number))
    }
}
