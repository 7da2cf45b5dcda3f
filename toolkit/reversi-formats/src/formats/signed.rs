//! Logistello's games: `+c4-c3+c2: -12 10`, with `+` for Black, `-` for White, and Black's margin after the colon.

use alloc::vec::Vec;

use super::{GameResult, Tags, text::number};
use crate::{
    Board, Color, Game, ParseError, ParseErrorKind, Position,
    notation::Notation,
    record::{
        reader::{Passage, Syntax, prose},
        replay::Replay,
    },
    scanner::Scanner,
};

pub(crate) const SYNTAX: Syntax = Syntax {
    opens: |line, _| line.strip_prefix('+').is_some_and(prose::starts_with_move),
    read: |line, _, _| Passage::of(&line).conclude_standard(parse(line.rest())),
};

fn parse(line: &str) -> Result<(Game, Tags), ParseError> {
    let (mut scanner, mut replay) = (Scanner::new(line), Replay::new(Position::START));
    let sign = |symbol| match symbol {
        '+' => Some(Color::Black),
        '-' => Some(Color::White),
        _ => None,
    };
    while let Some(color) = scanner.eat_with(sign) {
        let place = scanner.clone();
        replay
            .play(Board::scan_move(&mut scanner)?, Some(color))
            .map_err(|kind| place.error(kind))?;
        scanner.skip_space();
    }
    if scanner.peek().is_none() {
        return Ok((replay.game, Tags::default()));
    } else if !scanner.eat(":") {
        return Err(scanner.error(ParseErrorKind::Expected("a move with its sign, or a colon")));
    }
    // Only the first number is the result.
    let numbers = scanner.rest().split_whitespace().map(number).collect::<Option<Vec<_>>>();
    let numbers = numbers.ok_or(scanner.error(ParseErrorKind::Expected("a margin such as -12")))?;
    let result = numbers.first().copied().map(GameResult::from_margin);
    Ok((replay.game, Tags { result, ..Tags::default() }))
}
