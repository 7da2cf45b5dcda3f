//! Edax's FEN: rows 8 to 1, with `p` for Black and `P` for White. It stands alone or in a PGN tag.

use std::fmt::{self, Write};

use reversi_core::{
    Bitboard, Color, Game, Position, Square,
    notation::Scanner,
    record::{Problem, Record},
};

use crate::{
    Tags,
    error::{RecordError, expected},
    parts::{
        is_space,
        lines::Line,
        passage::{Found, Passage},
    },
};

pub(crate) fn opens(line: &str) -> bool {
    line.starts_with(|first| "12345678pP".contains(first))
        && line.split_whitespace().next().is_some_and(is_board)
}

pub(crate) fn read(line: &Line, tags: Tags) -> Found {
    Passage::of(line).conclude_standard(parse(line.rest()).map(|record| (record, tags)))
}

/// A board that lacks a row or two still counts, so that it gets a fitting message.
pub(crate) fn is_board(word: &str) -> bool {
    word.chars().all(|symbol| "12345678pP/".contains(symbol)) && word.matches('/').count() >= 5
}

/// Moves may follow the fields that chess has and Reversi ignores.
fn parse(line: &str) -> Result<Record, RecordError> {
    let mut scanner = Scanner::new(line);
    let position = scan(&mut scanner)?;
    for _ in 0..4 {
        let mut ahead = scanner.clone();
        ahead.skip_space();
        let word = ahead.split_off(char::is_whitespace).rest();
        if word == "-" || word.parse::<u32>().is_ok() {
            scanner = ahead;
        }
    }
    let game = Game::scan_moves(&mut scanner, position)?;
    Ok(if game.history().is_empty() { Problem::new(position).into() } else { game.into() })
}

pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Position, RecordError> {
    let [mut black, mut white] = [Bitboard::EMPTY; 2];
    for row in (0..8).rev() {
        let mut column = 0;
        while column < 8 {
            let place = scanner.clone();
            match (scanner.next(), Square::from_coords(column, row)) {
                (Some('p'), Some(square)) => black |= square,
                (Some('P'), Some(square)) => white |= square,
                (Some(run @ '1'..='8'), _) if column + run as usize - '0' as usize <= 8 => {
                    column += run as usize - '1' as usize;
                }
                _ => {
                    return Err(expected(&place, "a FEN row of eight squares"));
                }
            }
            column += 1;
        }
        let ends_row = |next| if row > 0 { next == '/' } else { is_space(next) };
        if scanner.eat_with(|next| ends_row(next).then_some(())).is_none() {
            return Err(expected(scanner, "the end of a FEN row"));
        }
    }
    Ok(Position::from_discs(black, white, Color::scan(scanner)?)
        .expect("each square was read once"))
}

pub(crate) fn write(f: &mut fmt::Formatter<'_>, position: Position) -> fmt::Result {
    for row in Square::ALL.chunks(8).rev() {
        let both_empty =
            |&a: &Square, &b: &Square| position.color_at(a).or(position.color_at(b)).is_none();
        for run in row.chunk_by(both_empty) {
            match position.color_at(run[0]) {
                Some(color) => f.write_char(if color == Color::Black { 'p' } else { 'P' })?,
                None => write!(f, "{}", run.len())?,
            }
        }
        f.write_char(if row[0].row() > 0 { '/' } else { ' ' })?;
    }
    write!(f, "{} - - 0 1", if position.turn() == Color::Black { 'b' } else { 'w' })
}
