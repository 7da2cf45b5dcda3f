//! Portable Game Notation, as the WTHOR archive and Edax each write it.

use core::fmt::{self, Write};

use super::{
    Ending, GameResult, Tags,
    text::{Escaped, number, unescape},
};
use crate::{
    Bitboard, Board, Color, Game, Move, Outcome, ParseError, ParseErrorKind, Position, Square,
    notation::Notation,
    record::UpperCase,
    record::{replay::Replay, transcript::skip_move_number},
    scanner::Scanner,
};

const ENDINGS: [(Ending, &str); 3] = [
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time forfeit"),
    (Ending::Agreement, "agreement"),
];

/// The name of the tag on a line, if it has one.
pub(in crate::record) fn tag_name(line: &str) -> Option<&str> {
    let name = line.trim_start().strip_prefix('[')?.split_once('"')?.0.trim();
    (!name.is_empty() && name.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_'))
        .then_some(name)
}

/// Whether a line of moves ends with a result, as the last one of a game may.
pub(in crate::record) fn ends_game(line: &str) -> bool {
    line.split_whitespace().next_back().and_then(result).is_some()
}

pub(in crate::record) fn parse(text: &str) -> Result<(Game, Tags), ParseError> {
    let (mut scanner, mut tags, mut start) = (Scanner::new(text), Tags::default(), Position::START);
    let (mut margin, mut ending) = (None, Ending::Normal);
    while let Some(name) = tag_name(scanner.rest().lines().next().unwrap_or("")) {
        let value = quoted(scanner.split_off(|next| next == '\n'))?;
        scanner.skip_space();
        let text = || unescape(value.rest(), |next| "\"\\".contains(next));
        match name.to_ascii_lowercase().as_str() {
            "black" => tags.black = text(),
            "white" => tags.white = text(),
            "event" => tags.event = text(),
            "date" => tags.date = text(),
            "komi" => tags.komi = number(value.rest()),
            "margin" => margin = number(value.rest()).map(GameResult::from_margin),
            "fen" => start = scan_fen(value)?,
            "result" => {
                let expected = ParseErrorKind::Expected("a result such as 34-30 or 1-0");
                tags.result = result(value.rest().trim()).ok_or_else(|| value.error(expected))?;
            }
            "termination" => {
                let known =
                    ENDINGS.iter().find(|(_, word)| value.rest().eq_ignore_ascii_case(word));
                ending = known.map_or(Ending::Normal, |known| known.0);
            }
            _ => {}
        }
    }
    let (game, last_word) = scan_moves(&mut scanner, start)?;
    tags.result = margin.or(tags.result).or(last_word).map(|result| result.with_ending(ending));
    Ok((game, tags))
}

/// From the first quote to the last, since the archive does not escape those between.
fn quoted(mut line: Scanner<'_>) -> Result<Scanner<'_>, ParseError> {
    line.split_off(|next| next == '"');
    line.next();
    let mut quotes = line.rest().matches('"').count();
    if quotes == 0 {
        return Err(line.error(ParseErrorKind::Expected("a tag's value and its closing quote")));
    }
    Ok(line.split_off(|next| {
        quotes -= usize::from(next == '"');
        quotes == 0
    }))
}

/// The inner `None` is a game without a result.
fn result(word: &str) -> Option<Option<GameResult>> {
    Some(Some(match word {
        "" | "*" | "?" => return Some(None),
        "1-0" => GameResult::win(Color::Black),
        "0-1" => GameResult::win(Color::White),
        "1/2-1/2" => GameResult::from_margin(0.0),
        _ => {
            let (black, white) = word.split_once('-')?;
            GameResult::from_margin(
                f64::from(black.parse::<u8>().ok()?) - f64::from(white.parse::<u8>().ok()?),
            )
        }
    }))
}

fn scan_moves(
    scanner: &mut Scanner<'_>,
    start: Position,
) -> Result<(Game, Option<GameResult>), ParseError> {
    let (mut replay, mut last_word, mut variations) = (Replay::new(start), None, 0u32);
    loop {
        scanner.skip_space();
        let place = scanner.clone();
        match scanner.peek() {
            None if variations == 0 => return Ok((replay.game, last_word)),
            None => return Err(place.error(ParseErrorKind::Expected("the end of the variation"))),
            Some('{') => {
                scanner.eat_while(|next| next != '}');
                if !scanner.eat("}") {
                    return Err(scanner.error(ParseErrorKind::Expected("the end of the comment")));
                }
            }
            Some(';' | '%') => scanner.eat_while(|next| next != '\n'),
            Some(next) if next == '(' || variations > 0 => {
                variations = variations + u32::from(next == '(') - u32::from(next == ')');
                scanner.next();
            }
            Some('$') => scanner.eat_while(|next| next == '$' || next.is_ascii_digit()),
            Some('.' | '!' | '?') => scanner.eat_while(|next| ".!?".contains(next)),
            Some(_) if skip_move_number(scanner) => {}
            Some(_) => match Board::scan_move(scanner) {
                Ok(attempt) => replay.play(attempt, None).map_err(|kind| place.error(kind))?,
                Err(error) => {
                    last_word =
                        result(scanner.split_off(char::is_whitespace).rest()).ok_or(error)?
                }
            },
        }
    }
}

/// Edax's: rows 8 to 1, with `p` for Black and `P` for White.
fn scan_fen(mut scanner: Scanner<'_>) -> Result<Position, ParseError> {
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
                    return Err(place.error(ParseErrorKind::Expected("a FEN row of eight squares")));
                }
            }
            column += 1;
        }
        if !scanner.eat(if row > 0 { "/" } else { " " }) {
            return Err(scanner.error(ParseErrorKind::Expected("the end of a FEN row")));
        }
    }
    Ok(Position::from_discs(black, white, Color::scan(&mut scanner)?))
}

/// The archive's results and upper case, with the explicit passes that keep the columns straight.
pub(super) fn write(f: &mut fmt::Formatter<'_>, game: &Game, tags: &Tags) -> fmt::Result {
    for (name, text) in [
        ("Event", &tags.event),
        ("Date", &tags.date),
        ("Black", &tags.black),
        ("White", &tags.white),
    ] {
        let text = text.as_deref().unwrap_or("");
        writeln!(
            f,
            "[{name} \"{}\"]",
            Escaped { text, by_code: &[']'], by_backslash: &['"', '\\'] }
        )?;
    }
    let result = tags.result_of(game);
    writeln!(f, "[Result \"{}\"]", ResultWord(result))?;
    if let Some(result) = result {
        let uncountable = result.margin().filter(|&margin| black_discs(margin).is_none());
        uncountable.iter().try_for_each(|margin| writeln!(f, "[Margin \"{margin:+}\"]"))?;
        let ending = ENDINGS.iter().find(|(ending, _)| *ending == result.ending());
        ending.iter().try_for_each(|(_, word)| writeln!(f, "[Termination \"{word}\"]"))?;
    }
    tags.komi.iter().try_for_each(|komi| writeln!(f, "[Komi \"{komi}\"]"))?;
    if game.start() != Position::START {
        write_fen(f, game.start())?;
    }

    for (index, played) in game.moves().enumerate() {
        if index % 2 == 0 {
            write!(f, "{}{}. ", if index % 12 == 0 { '\n' } else { ' ' }, index / 2 + 1)?;
        } else {
            f.write_char(' ')?;
        }
        match played {
            Move::Place(_) => fmt::Display::fmt(&UpperCase(played.widened()), f)?,
            Move::Pass => f.write_str("pass")?,
        }
    }
    writeln!(f, "\n{}", ResultWord(result))
}

fn write_fen(f: &mut fmt::Formatter<'_>, position: Position) -> fmt::Result {
    f.write_str("[FEN \"")?;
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
    writeln!(f, "{} - - 0 1\"]", if position.turn() == Color::Black { 'b' } else { 'w' })
}

/// Black's share of 64 discs, for a margin that a board can show.
fn black_discs(margin: f64) -> Option<u8> {
    (margin.abs() <= 64.0 && margin % 2.0 == 0.0).then_some((32.0 + margin / 2.0) as u8)
}

struct ResultWord(Option<GameResult>);

impl fmt::Display for ResultWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(result) = self.0 else { return f.write_char('*') };
        match result.margin().and_then(black_discs) {
            Some(black) => write!(f, "{black}-{}", 64 - black),
            None if result.outcome() == Outcome::Win(Color::Black) => f.write_str("1-0"),
            None => f.write_str("0-1"),
        }
    }
}
