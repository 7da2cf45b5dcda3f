//! The Generic Game Format of the game server GGS, and of NBoard.

use std::{fmt, time::Duration};

use reversi_core::{
    Board, Color, Game, Outcome, Position, Rules,
    notation::{Notation, Scanner},
    record::{AnyRecord, Record},
    sized::{self, Size},
};

use crate::{
    Ending, GameResult, ReadErrorKind, Tags, TimeLeft,
    error::{RecordError, expected},
    parts::{
        properties::{Property, scan_size},
        replay::Replay,
        values::{Escaped, number, optional_number, unescape},
    },
};

const ENDINGS: [(Ending, &str); 3] =
    [(Ending::Resignation, "r"), (Ending::Time, "t"), (Ending::Agreement, "s")];

/// Edax writes this margin for a game without a result.
const UNFINISHED: f64 = -127.0;

pub(crate) fn parse(properties: &[Property<'_>]) -> Result<(AnyRecord, Tags), RecordError> {
    let mut size = Size::STANDARD;
    for Property { name, value } in properties {
        match name.as_str() {
            "TY" => size = size_of_type(value.clone())?.unwrap_or(size),
            "BO" => size = scan_size(&mut value.clone())?,
            _ => {}
        }
    }
    let mut tags = Tags::default();
    let record = match size {
        Size::STANDARD => AnyRecord::Standard(replay(properties, Board::START, &mut tags)?),
        _ => AnyRecord::Other(replay(properties, sized::Board::start(size), &mut tags)?),
    };
    Ok((record, tags))
}

fn replay<B: Notation>(
    properties: &[Property<'_>],
    start: B,
    tags: &mut Tags,
) -> Result<Record<B>, RecordError> {
    let mut replay = Replay::new(Position::new(start, Color::Black));
    for Property { name, value } in properties {
        let text = || unescape(value.rest(), |_| false);
        match name.as_str() {
            "PB" => tags.black = text(),
            "PW" => tags.white = text(),
            "PC" => tags.event = text(),
            "DT" => tags.date = text(),
            "KM" => tags.komi = optional_number(value)?,
            "TY" => tags.random_start = random_start(value.clone()),
            "RE" => tags.result = result(value)?,
            "TI" => tags.clocks = [clock(value.rest()); 2],
            "TB" => tags.clocks[0] = clock(value.rest()),
            "TW" => tags.clocks[1] = clock(value.rest()),
            "BO" if replay.game.history().is_empty() => {
                let mut board = value.clone();
                scan_size(&mut board)?;
                let position = board.scan_all(|scanner| start.scan_position(scanner))?;
                replay = Replay::new(position);
            }
            "BO" => return Err(RecordError::at(value, ReadErrorKind::LateSetup)),
            "B" | "W" => {
                let color = if name == "B" { Color::Black } else { Color::White };
                let attempt = value.clone().split_off(|next| next == '/').scan_all(B::scan_move)?;
                replay.play(attempt, Some(color)).map_err(|kind| RecordError::at(value, kind))?;
                let time = value.rest().split('/').nth(2).and_then(duration).unwrap_or_default();
                let clock = &mut tags.clocks[color as usize];
                *clock = clock.map(|clock| clock.after_move(time));
            }
            _ => {}
        }
    }
    Ok(Record::Game(replay.game))
}

/// The size among letters, as in `s8r20`.
fn size_of_type(mut value: Scanner<'_>) -> Result<Option<Size>, RecordError> {
    if value.rest().contains(['a', 'A']) {
        return Err(RecordError::at(&value, ReadErrorKind::AntiGame));
    }
    value.eat_while(|next| !next.is_ascii_digit());
    value.peek().map(|_| scan_size(&mut value)).transpose()
}

/// The number of discs in `r20`.
fn random_start(mut value: Scanner<'_>) -> Option<u32> {
    value.eat_while(|next| !next.eq_ignore_ascii_case(&'r'));
    value.next()?;
    value.eat_number()
}

fn result(value: &Scanner<'_>) -> Result<Option<GameResult>, RecordError> {
    let (margin, suffix) = value.rest().split_once(':').unwrap_or((value.rest(), ""));
    if matches!(margin.trim(), "" | "?") || suffix.eq_ignore_ascii_case("l") {
        return Ok(None);
    }
    let margin = number(margin).ok_or(expected(value, "a result such as +6.00"))?;
    if margin == UNFINISHED {
        return Ok(None);
    }
    let ending = ENDINGS.iter().find(|(_, letter)| suffix.eq_ignore_ascii_case(letter));
    Ok(Some(
        GameResult::from_margin(margin).with_ending(ending.map_or(Ending::Normal, |known| known.0)),
    ))
}

/// Reads `main/increment/extension`. Using the extension loses the game, so it is left out.
fn clock(text: &str) -> Option<TimeLeft> {
    let mut parts = text.split('/').map(duration);
    let remaining = parts.next()?.filter(|time| !time.is_zero())?;
    Some(TimeLeft { remaining, increment: parts.next().flatten().unwrap_or_default() })
}

/// Reads `[[h:]m:]s`.
fn duration(text: &str) -> Option<Duration> {
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.trim().parse::<f64>().ok()?);
    let seconds = text.split(':').try_fold(0.0, add)?;
    Duration::try_from_secs_f64(seconds).ok()
}

pub(crate) fn write(
    f: &mut fmt::Formatter<'_>,
    game: &Game<impl Rules>,
    tags: &Tags,
) -> fmt::Result {
    let size = game.board().size();
    f.write_str("(;GM[Othello]")?;
    for (name, text) in
        [("PC", &tags.event), ("DT", &tags.date), ("PB", &tags.black), ("PW", &tags.white)]
    {
        if let Some(text) = text {
            write!(
                f,
                "{name}[{}]",
                Escaped { text, by_code: &['[', ']', ';', '\\'], by_backslash: &[] }
            )?;
        }
    }
    write!(f, "TY[{size}{}", if tags.komi.is_some() { "k" } else { "" })?;
    tags.random_start.iter().try_for_each(|discs| write!(f, "r{discs}"))?;
    tags.komi.iter().try_for_each(|komi| write!(f, "]KM[{komi}"))?;
    f.write_str("]RE[")?;
    match tags.result_of(game) {
        Some(result) => {
            // The format has no win without a margin.
            let sign = if result.outcome() == Outcome::Win(Color::Black) { 1.0 } else { -1.0 };
            let whole_board = sign * f64::from(size.area());
            write!(f, "{:+}", result.margin().unwrap_or(whole_board))?;
            let ending = ENDINGS.iter().find(|(ending, _)| *ending == result.ending());
            ending.into_iter().try_for_each(|(_, letter)| write!(f, ":{letter}"))?;
        }
        None => f.write_str("?")?,
    }
    write!(f, "]BO[{size} {}]", game.start().to_string().replace('X', "*"))?;
    for &(position, played) in game.history() {
        f.write_str(if position.turn() == Color::Black { "B[" } else { "W[" })?;
        fmt::Display::fmt(&played.upper_case(), f)?;
        f.write_str("]")?;
    }
    f.write_str(";)")
}
