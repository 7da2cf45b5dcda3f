//! Logistello's games: `+c4-c3+c2: -12 10`, with `+` for Black, `-` for White, and Black's margin after the colon.

use reversi_core::{
    Board, Color, Game, Position,
    notation::{Notation, Scanner},
};

use crate::{
    GameResult, Tags,
    error::{RecordError, expected},
    parts::{
        lines::Line,
        moves::starts_with_move,
        passage::{Found, Passage},
        replay::Replay,
        values::number,
    },
};

pub(crate) fn opens(line: &str) -> bool {
    line.strip_prefix('+').is_some_and(starts_with_move)
}

pub(crate) fn read(line: &Line) -> Found {
    Passage::of(line).conclude_standard(parse(line.rest()))
}

fn parse(line: &str) -> Result<(Game, Tags), RecordError> {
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
            .map_err(|kind| RecordError::at(&place, kind))?;
        scanner.skip_space();
    }
    if scanner.peek().is_none() {
        return Ok((replay.game, Tags::default()));
    } else if !scanner.eat(":") {
        return Err(expected(&scanner, "a move with its sign, or a colon"));
    }
    // Only the first number is the result.
    let numbers = scanner.rest().split_whitespace().map(number).collect::<Option<Vec<_>>>();
    let numbers = numbers.ok_or(expected(&scanner, "a margin such as -12"))?;
    let result = numbers.first().copied().map(GameResult::from_margin);
    Ok((replay.game, Tags { result, ..Tags::default() }))
}
