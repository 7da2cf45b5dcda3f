use core::{fmt, str::FromStr};

use super::at_end;
use crate::{
    Board, Color, Game, Move, ParseError, ParseErrorKind, Position, Rules,
    notation::{Notation, Scanner, size_ahead, starts_with_position},
    sized::{self, Size},
};

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Game, ParseError> {
        Scanner::parse_all(text, |scanner| scan_game(scanner, Board::START))
    }
}

impl sized::Game {
    /// Reads a transcript of moves on a [`sized::Board`] of this size, or on that of the position which comes first.
    ///
    /// # Errors
    ///
    /// If the text is no transcript, or a move is illegal.
    pub fn parse_sized(size: Size, text: &str) -> Result<sized::Game, ParseError> {
        Scanner::parse_all(text, |scanner| {
            scan_game(scanner, sized::Board::start(size_ahead(scanner).unwrap_or(size)))
        })
    }
}

impl FromStr for sized::Game {
    type Err = ParseError;

    /// Without a position before them, the moves are on the standard board.
    fn from_str(text: &str) -> Result<sized::Game, ParseError> {
        Game::parse_sized(Size::STANDARD, text)
    }
}

impl<B: Rules> fmt::Display for Game<B> {
    /// Writes a transcript, after the start position if that is not the usual one.
    ///
    /// `{:#}` leaves nothing out: it writes passes as `pa`, and the start of any board but the standard one.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.start();
        if !start.is_start() || (f.alternate() && start.board().size() != Size::STANDARD) {
            write!(f, "{start};")?;
        }
        self.moves().try_for_each(|played| match played {
            Move::Place(square) => write!(f, "{square}"),
            Move::Pass if f.alternate() => f.write_str("pa"),
            Move::Pass => Ok(()),
        })
    }
}

fn scan_game<B: Notation>(scanner: &mut Scanner<'_>, start: B) -> Result<Game<B>, ParseError> {
    let start = if starts_with_position(scanner) {
        start.scan_position(scanner)?
    } else {
        Position::new(start, Color::Black)
    };
    Game::scan_moves(scanner, start)
}

impl<B: Notation> Game<B> {
    /// Reads the rest of a text as the moves of a game from this position.
    ///
    /// # Errors
    ///
    /// If the text is no list of moves, or a move is illegal.
    pub fn scan_moves(
        scanner: &mut Scanner<'_>,
        start: Position<B>,
    ) -> Result<Game<B>, ParseError> {
        let mut game = Game::from_position(start);
        game.reserve();
        let mut number = 0;
        while !at_end(scanner) {
            let place = scanner.clone();
            match B::scan_move(scanner) {
                Ok(attempt) => {
                    number += 1;
                    game.play_inferring_pass(attempt).map_err(|cause| {
                        place.error(ParseErrorKind::IllegalMove { number, cause })
                    })?;
                }
                Err(_) if ["-", ",", ";"].iter().any(|mark| scanner.eat(mark)) => {}
                Err(_) if scanner.eat_move_number() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(game)
    }
}
