//! The Smart Game Format. Quarry writes squares as letter pairs (`fe`), and Edax by name (`f5`).
//! GoGui writes letter pairs too, but counts the rows from the bottom.

use std::fmt::{self, Write};

use reversi_core::{
    Bitboard, Board, Color, Game, Move, Outcome, ParseError, ParseErrorKind, Position, Square,
    Symmetry,
    notation::{Notation, Scanner},
    sized::Size,
};

use super::ggf;
use crate::{
    Ending, GameResult, ReadErrorKind, Tags,
    error::{RecordError, expected},
    parts::{
        properties::{Property, dealt_moves, scan_size},
        replay::Replay,
        result::WrittenResult,
        values::{Escaped, optional_number, unescape},
    },
};

pub(crate) fn parse(properties: &[Property<'_>]) -> Result<(Game, Tags), RecordError> {
    let (mut tags, mut score) = (Tags::default(), WrittenResult::Open);
    let (mut exact, mut is_gogui) = (None, false);
    let first_move = properties.iter().position(|property| mover(property).is_some());
    let (root, moves) = properties.split_at(first_move.unwrap_or(properties.len()));
    for Property { name, value } in properties {
        let text = || unescape(value.rest(), |_| true);
        match name.as_str() {
            "PB" => tags.black = text(),
            "PW" => tags.white = text(),
            "EV" => tags.event = text(),
            "DT" => tags.date = text(),
            "KM" => tags.komi = optional_number(value)?,
            "RE" => score = result(value)?,
            "RG" => exact = ggf::result(value, Size::STANDARD)?.or(exact),
            "WI" => exact = Some(ggf::winner(value)?),
            "DL" => tags.dealt_moves = dealt_moves(value)?,
            "AP" => is_gogui = value.rest().starts_with("GoGui"),
            "SZ" => check_size(value)?,
            _ => {}
        }
    }

    // Other programs' games keep their squares when GoGui saves them again, and their `GM` too.
    let is_flipped = is_gogui && properties.iter().all(|property| property.name != "GM");
    let view = if is_flipped { Symmetry::MirrorRows } else { Symmetry::Identity };
    let mut replay = Replay::new(setup(root, moves.first().and_then(mover), view)?);
    for property @ Property { name, value } in moves {
        if let Some(color) = mover(property) {
            let attempt = value.clone().scan_all(scan_move)?.transform(view);
            replay.play(attempt, Some(color)).map_err(|kind| RecordError::at(value, kind))?;
        } else if matches!(name.as_str(), "AB" | "AW" | "AE") {
            return Err(RecordError::at(value, ReadErrorKind::LateSetup));
        }
    }
    tags.result = exact.or(score.result(replay.game.position()));
    Ok((replay.game, tags))
}

/// A size may give the columns and the rows, as in `8:8`.
fn check_size(value: &Scanner<'_>) -> Result<(), RecordError> {
    let mut sides = value.clone();
    let size = scan_size(&mut sides)?;
    if !matches!(sides.rest().trim().strip_prefix(':').map(str::parse), None | Some(Ok(8))) {
        return Err(expected(value, "a board of 8 by 8"));
    }
    match size {
        Size::STANDARD => Ok(()),
        size => Err(RecordError::at(value, ReadErrorKind::OtherSize { size })),
    }
}

fn mover(property: &Property<'_>) -> Option<Color> {
    match property.name.as_str() {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

fn setup(
    root: &[Property<'_>],
    first_mover: Option<Color>,
    view: Symmetry,
) -> Result<Position, RecordError> {
    let (mut discs, mut turn) = (None, first_mover);
    for Property { name, value } in root {
        match name.as_str() {
            "PL" => turn = Some(value.clone().scan_all(Color::scan)?),
            "AB" | "AW" | "AE" => {
                let squares = value.clone().scan_all(scan_rectangle)?.transform(view);
                let [black, white] = discs.unwrap_or([Bitboard::EMPTY; 2]);
                let set = |discs: Bitboard, own| {
                    if name == own { discs | squares } else { discs & !squares }
                };
                discs = Some([set(black, "AB"), set(white, "AW")]);
            }
            _ => {}
        }
    }
    let [black, white] =
        discs.unwrap_or([Color::Black, Color::White].map(|color| Position::START.discs(color)));
    let turn = turn.unwrap_or(Color::Black);
    Ok(Position::from_discs(black, white, turn).expect("a disc replaces any that was there"))
}

fn scan_move(scanner: &mut Scanner<'_>) -> Result<Move, ParseError> {
    if scanner.peek().is_none() || scanner.eat("tt") {
        return Ok(Move::Pass);
    }
    scan_point(scanner).map(Move::Place).or_else(|_| Board::scan_move(scanner))
}

fn scan_point(scanner: &mut Scanner<'_>) -> Result<Square, ParseError> {
    let mut ahead = scanner.clone();
    let mut letter = || Some(ahead.next()?.to_digit(18)?.checked_sub(10)? as usize);
    if let Some(square) = letter().and_then(|column| Square::from_coords(column, letter()?)) {
        *scanner = ahead;
        return Ok(square);
    }
    Square::scan(scanner).ok_or_else(|| scanner.error(ParseErrorKind::ExpectedSquare))
}

/// Reads one point, or two corners as in `dd:ee`. Nothing at all is no square.
fn scan_rectangle(scanner: &mut Scanner<'_>) -> Result<Bitboard, ParseError> {
    if scanner.peek().is_none() {
        return Ok(Bitboard::EMPTY);
    }
    let from = scan_point(scanner)?;
    let to = if scanner.eat(":") { scan_point(scanner)? } else { from };
    let inside = |square: &Square| {
        (from.column()..=to.column()).contains(&square.column())
            && (from.row()..=to.row()).contains(&square.row())
    };
    Ok(Square::ALL.into_iter().filter(inside).collect())
}

/// Some sites write the result as PGN does.
fn result(value: &Scanner<'_>) -> Result<WrittenResult, RecordError> {
    match value.rest().trim() {
        "" => Ok(WrittenResult::Open),
        "0" => Ok(WrittenResult::Known(GameResult::from_margin(0.0))),
        text => {
            WrittenResult::in_words(text).ok_or_else(|| expected(value, "a result such as B+6"))
        }
    }
}

/// As Quarry does, which refuses passes.
pub(crate) fn write(f: &mut fmt::Formatter<'_>, game: &Game, tags: &Tags) -> fmt::Result {
    f.write_str("(;GM[2]FF[4]CA[UTF-8]SZ[8]")?;
    for (name, text) in
        [("EV", &tags.event), ("DT", &tags.date), ("PB", &tags.black), ("PW", &tags.white)]
    {
        if let Some(text) = text {
            write!(f, "{name}[{}]", Escaped { text, by_code: &[], by_backslash: &[']', '\\'] })?;
        }
    }
    tags.komi.iter().try_for_each(|komi| write!(f, "KM[{komi}]"))?;
    if tags.dealt_moves > 0 {
        write!(f, "DL[{}]", tags.dealt_moves)?;
    }
    tags.result_of(game).into_iter().try_for_each(|result| write_result(f, result))?;

    for color in [Color::Black, Color::White] {
        let discs = game.start().discs(color);
        write!(f, "A{}{}", letter(color), if discs.is_empty() { "[]" } else { "" })?;
        discs.into_iter().try_for_each(|square| write_point(f, square))?;
    }
    write!(f, "PL[{}]", letter(game.start().turn()))?;
    for &(position, played) in game.history() {
        if let Move::Place(square) = played {
            [';', letter(position.turn())]
                .into_iter()
                .try_for_each(|symbol| f.write_char(symbol))?;
            write_point(f, square)?;
        }
    }
    f.write_str(")")
}

fn write_result(f: &mut fmt::Formatter<'_>, result: GameResult) -> fmt::Result {
    // `RE` has either a margin or an ending, so we add GGF's result in a property of our own.
    if result.ending() == Ending::Agreement
        || (result.ending() != Ending::Normal && result.margin().is_some())
    {
        ggf::write_result(f, "RG", result, Size::STANDARD)?;
    }
    let Outcome::Win(winner) = result.outcome() else { return f.write_str("RE[0]") };
    write!(f, "RE[{}+", letter(winner))?;
    match (result.ending(), result.margin()) {
        (Ending::Resignation, _) => f.write_str("R]"),
        (Ending::Time, _) => f.write_str("T]"),
        (_, Some(margin)) => write!(f, "{}]", margin.abs()),
        (_, None) => f.write_str("]"),
    }
}

fn write_point(f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
    let letter = |index: usize| char::from(b'a' + index as u8);
    ['[', letter(square.column()), letter(square.row()), ']']
        .into_iter()
        .try_for_each(|symbol| f.write_char(symbol))
}

fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}
