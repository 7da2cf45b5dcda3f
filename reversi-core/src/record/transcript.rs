use core::{fmt, str::FromStr};

use super::{at_end, starts_with_position};
use crate::{Game, Move, ParseError, ParseErrorKind, Position, parse::Scanner};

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
    let mut game = Game::from_position(start);
    let mut number = 0;
    while !at_end(scanner) {
        let place = scanner.clone();
        let attempt = match Move::scan(scanner) {
            Ok(attempt) => attempt,
            Err(_) if ["-", ",", ";"].iter().any(|mark| scanner.eat(mark)) => continue,
            Err(_) if skip_move_number(scanner) => continue,
            Err(error) => return Err(error),
        };
        number += 1;
        match attempt {
            Move::Place(square) => game.play_inferring_pass(square),
            Move::Pass => game.play(Move::Pass),
        }
        .map_err(|cause| place.error(ParseErrorKind::IllegalMove { number, cause }))?;
    }
    Ok(game)
}

/// Takes a number such as `12.` if one comes next.
pub(super) fn skip_move_number(scanner: &mut Scanner<'_>) -> bool {
    let mut ahead = scanner.clone();
    let has_digit = ahead.peek().is_some_and(|next| next.is_ascii_digit());
    ahead.eat_while(|next| next.is_ascii_digit());
    let found = has_digit && ahead.eat(".");
    if found {
        *scanner = ahead;
    }
    found
}
