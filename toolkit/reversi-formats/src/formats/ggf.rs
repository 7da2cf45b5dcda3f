//! The Generic Game Format of the game server GGS, and of NBoard.

use std::{fmt, time::Duration};

use reversi_core::{
    Board, Color, Game, Outcome, Position, Rules,
    notation::{Notation, Scanner},
    record::{AnyRecord, Record},
    sized::{self, Size},
};

use crate::{
    Ending, GameResult, ReadErrorKind, Tags, TimeLeft, Warning,
    error::{RecordError, expected},
    parts::{
        properties::{Property, dealt_moves, scan_size},
        replay::Replay,
        result::ended,
        values::{Escaped, number, optional_number, unescape},
    },
};

const ENDINGS: [(Ending, &str); 3] =
    [(Ending::Resignation, "r"), (Ending::Time, "t"), (Ending::Agreement, "s")];

/// Edax writes this margin for a game without a result.
const UNFINISHED: f64 = -127.0;

pub(crate) fn parse(
    properties: &[Property<'_>],
    warnings: &mut Vec<Warning>,
) -> Result<(AnyRecord, Tags), RecordError> {
    let mut size = Size::STANDARD;
    for Property { name, value } in properties {
        match name.as_str() {
            "TY" => size = size_of_type(value.clone())?.unwrap_or(size),
            "BO" => size = scan_size(&mut value.clone())?,
            "TI" | "TB" | "TW" if !is_clock(value.rest()) => {
                warnings.push(Warning::unknown("clock", value.rest()))
            }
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
            "RE" => tags.result = result(value, start.size())?.or(tags.result),
            "WI" => tags.result = Some(winner(value)?),
            "DL" => tags.dealt_moves = dealt_moves(value)?,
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

pub(super) fn result(value: &Scanner<'_>, size: Size) -> Result<Option<GameResult>, RecordError> {
    let (margin, suffix) = value.rest().split_once(':').unwrap_or((value.rest(), ""));
    if matches!(margin.trim(), "" | "?") || suffix.eq_ignore_ascii_case("l") {
        return Ok(None);
    }
    let unknown = || expected(value, "a result such as +6.00 or -64:r");
    let margin = number(margin).ok_or_else(unknown)?;
    let result =
        ended(GameResult::from_margin(margin), ending(suffix).ok_or_else(unknown)?, size.area());
    Ok(Some(result).filter(|_| margin != UNFINISHED))
}

/// The format has no plain win without a margin, so we write one in a property of our own: `WI[B]`.
pub(super) fn winner(value: &Scanner<'_>) -> Result<GameResult, RecordError> {
    let (side, suffix) = value.rest().split_once(':').unwrap_or((value.rest(), ""));
    let winner = side
        .parse()
        .ok()
        .zip(ending(suffix))
        .ok_or_else(|| expected(value, "the winner, B or W"))?;
    Ok(GameResult::win(winner.0).with_ending(winner.1))
}

fn ending(suffix: &str) -> Option<Ending> {
    let known = ENDINGS.iter().find(|(_, letter)| suffix.trim().eq_ignore_ascii_case(letter));
    known.map(|known| known.0).or(suffix.trim().is_empty().then_some(Ending::Normal))
}

fn is_clock(text: &str) -> bool {
    text.split('/').all(|part| part.trim().is_empty() || duration(part).is_some())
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
    f.write_str("]")?;
    if tags.dealt_moves > 0 {
        write!(f, "DL[{}]", tags.dealt_moves)?;
    }
    match tags.result_of(game) {
        Some(result) => write_result(f, "RE", result, size)?,
        None => f.write_str("RE[?]")?,
    }
    write!(f, "BO[{size} {}]", game.start().to_string().replace('X', "*"))?;
    for &(position, played) in game.history() {
        f.write_str(if position.turn() == Color::Black { "B[" } else { "W[" })?;
        fmt::Display::fmt(&played.upper_case(), f)?;
        f.write_str("]")?;
    }
    f.write_str(";)")
}

/// Writes the result as the property of this name.
pub(super) fn write_result(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    result: GameResult,
    size: Size,
) -> fmt::Result {
    let (sign, winner) =
        if result.outcome() == Outcome::Win(Color::Black) { ('+', 'B') } else { ('-', 'W') };
    match (result.margin(), result.ending()) {
        (Some(margin), _) => write!(f, "{name}[{margin:+}")?,
        (None, Ending::Resignation | Ending::Time) => write!(f, "{name}[{sign}{}", size.area())?,
        (None, _) => write!(f, "{name}[?]WI[{winner}")?,
    }
    let ending = ENDINGS.iter().find(|(ending, _)| *ending == result.ending());
    ending.into_iter().try_for_each(|(_, letter)| write!(f, ":{letter}"))?;
    f.write_str("]")
}
