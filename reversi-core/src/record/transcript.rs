use core::{fmt, str::FromStr};

use super::{at_end, replay::Replay, starts_with_position};
use crate::{Game, Move, ParseError, Position, scanner::Scanner};

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Game, ParseError> {
        Scanner::parse_all(text, |scanner| {
            let start = if starts_with_position(scanner) {
                Position::scan(scanner)?
            } else {
                Position::START
            };
            scan_moves(scanner, start)
        })
    }
}

impl fmt::Display for Game {
    /// Writes a transcript, after the start position if that is not the usual one.
    /// Passes are left out, except by `{:#}`, which writes them as `pa`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.start() != Position::START {
            write!(f, "{};", self.start())?;
        }
        self.moves().try_for_each(|played| match played {
            Move::Place(square) => write!(f, "{square}"),
            Move::Pass if f.alternate() => f.write_str("pa"),
            Move::Pass => Ok(()),
        })
    }
}

pub(super) fn scan_moves(scanner: &mut Scanner<'_>, start: Position) -> Result<Game, ParseError> {
    let mut replay = Replay::new(start);
    while !at_end(scanner) {
        let place = scanner.clone();
        match Move::scan(scanner) {
            Ok(attempt) => replay.play(attempt, None).map_err(|kind| place.error(kind))?,
            Err(_) if ["-", ",", ";"].iter().any(|mark| scanner.eat(mark)) => {}
            Err(_) if skip_move_number(scanner) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(replay.game)
}

/// Takes a number such as `12.` if one comes next.
pub(super) fn skip_move_number(scanner: &mut Scanner<'_>) -> bool {
    let mut ahead = scanner.clone();
    let found = ahead.eat_number().is_some() && ahead.eat(".");
    if found {
        *scanner = ahead;
    }
    found
}
