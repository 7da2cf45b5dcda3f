//! Portable Game Notation, as the WTHOR archive and Edax each write it.

use std::fmt::{self, Write};

use reversi_core::{
    Board, Color, Game, Move, Outcome, Position,
    notation::{Notation, Scanner},
};

use super::fen;
use crate::{
    Ending, GameResult, Tags, Warning,
    error::{RecordError, expected},
    parts::{
        fields::{XOT_MOVES, dealt_in},
        is_space,
        lines::{AnyLines, Line, is_blank},
        passage::{Found, Passage},
        properties::dealt_moves,
        replay::Replay,
        result::{WrittenResult, ended, ending_named, first_result},
        values::{Escaped, optional_number, unescape},
    },
};

/// Word processors and phones replace the straight ones.
const QUOTES: [char; 7] = ['"', '“', '”', '„', '\'', '‘', '’'];

const ENDINGS: [(Ending, &str); 3] = [
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time forfeit"),
    (Ending::Agreement, "agreement"),
];

pub(crate) fn opens(line: &str) -> bool {
    tag_name(line).is_some()
}

/// The name of the tag that a text starts with, if it does.
fn tag_name(text: &str) -> Option<&str> {
    let inside = text.trim_start().strip_prefix('[')?.trim_start();
    let rest = inside.trim_start_matches(|next: char| next.is_alphanumeric() || next == '_');
    let name = &inside[..inside.len() - rest.len()];
    (!name.is_empty() && rest.trim_start_matches(is_space).starts_with(QUOTES)).then_some(name)
}

/// Takes the lines up to the result after the moves, or else up to the next game's tags.
pub(crate) fn read(first: Line, lines: &mut AnyLines<'_>) -> Found {
    const MOST_TAGS: usize = 100;

    let (mut passage, mut names) = (Passage::at(&first), Vec::<String>::new());
    let (mut has_moves, mut in_comment, mut has_end) = (false, false, false);
    lines.put_back(first);
    while let Some(mut line) = lines.next()? {
        let text = line.rest().trim_start_matches(is_blank);
        let name = tag_name(text).map(str::to_ascii_lowercase);
        // Edax may write two dates.
        let is_new = |name: &String| {
            !has_moves && names.len() < MOST_TAGS && (name == "date" || !names.contains(name))
        };
        if name.as_ref().is_some_and(|name| !is_new(name))
            || (has_moves && !in_comment && text.starts_with("1. "))
            || text.starts_with("(;")
            || text.starts_with("```")
        {
            lines.put_back(line);
            has_end = true;
            break;
        }
        names.extend(name);
        // The archive ends its games with a blank line.
        has_end = has_moves && text.is_empty();
        let rest = after_tags(text);
        let moves = &rest[..length_of_moves(rest, &mut in_comment)];
        let length = line.rest().len() - (rest.len() - moves.len());
        let last_word = moves.split_whitespace().next_back();
        has_moves |= last_word.is_some();
        let has_result = !in_comment && last_word.and_then(WrittenResult::parse).is_some();
        passage.push_part(&line, length)?;
        if has_result || length < line.rest().len() {
            line.skip(length);
            if !line.rest().is_empty() {
                lines.put_back(line);
            }
            has_end = true;
            break;
        }
    }

    let mut warnings = Vec::new();
    let parsed = parse(&passage.text, &mut warnings);
    let is_cut = parsed.as_ref().is_ok_and(|(game, tags)| {
        let is_unexplained = tags.result.is_some_and(|result| result.ending() == Ending::Normal);
        !has_end && is_unexplained && !game.board().is_over()
    });
    warnings.extend(is_cut.then_some(Warning::CutShort));
    Ok(passage.conclude_standard(parsed)?.with_warnings(warnings))
}

fn after_tags(line: &str) -> &str {
    let mut scanner = Scanner::new(line);
    while tag_name(scanner.rest()).is_some() && scan_value(&mut scanner).is_ok() {}
    scanner.rest()
}

/// The bytes before the tags of any next game on the line.
fn length_of_moves(text: &str, in_comment: &mut bool) -> usize {
    let mut marks = memchr::memchr3_iter(b'{', b'}', b'[', text.as_bytes());
    let next_game = marks.find(|&index| {
        let mark = text.as_bytes()[index];
        *in_comment = mark == b'{' || (*in_comment && mark != b'}');
        mark == b'[' && index > 0 && !*in_comment && tag_name(&text[index..]).is_some()
    });
    next_game.unwrap_or(text.len())
}

fn parse(text: &str, warnings: &mut Vec<Warning>) -> Result<(Game, Tags), RecordError> {
    let (mut scanner, mut tags, mut start) = (Scanner::new(text), Tags::default(), Position::START);
    let (mut score, mut margin, mut ending) = (None, None, Ending::Normal);
    while let Some(name) = tag_name(scanner.rest()) {
        let mut value = scan_value(&mut scanner)?;
        let text = || unescape(value.rest(), |next| "\"\\".contains(next));
        match name.to_ascii_lowercase().as_str() {
            "black" => tags.black = text(),
            "white" => tags.white = text(),
            "event" => tags.event = text(),
            "date" => tags.date = text(),
            "variant" => {
                let dealt = dealt_in(value.rest(), warnings)
                    .map_err(|kind| RecordError::at(&value, kind))?;
                tags.dealt_moves = tags.dealt_moves.max(dealt);
            }
            "dealt" => tags.dealt_moves = dealt_moves(&value)?,
            "komi" => tags.komi = optional_number(&value)?,
            "margin" => margin = optional_number(&value)?.map(GameResult::from_margin),
            "fen" => start = fen::scan(&mut value)?,
            "result" if matches!(value.rest().trim(), "" | "?") => {}
            "result" => match WrittenResult::in_words(value.rest()) {
                Some(known) => score = Some(known),
                None => warnings.push(Warning::unknown("result", value.rest())),
            },
            "termination" => match ending_named(value.rest()) {
                Some(known) => ending = known,
                None => warnings.push(Warning::unknown("termination", value.rest())),
            },
            _ => {}
        }
    }
    let (game, last_word) = scan_moves(&mut scanner, start)?;
    let result = |score: Option<WrittenResult>| score?.result(game.position());
    let results = [margin, result(score), result(last_word)].into_iter().flatten();
    tags.result = first_result(results, warnings).map(|result| ended(result, ending, 64));
    Ok((game, tags))
}

/// Takes a tag and the white space after it, and gives its value.
fn scan_value<'a>(scanner: &mut Scanner<'a>) -> Result<Scanner<'a>, RecordError> {
    scanner.split_off(|next| QUOTES.contains(&next));
    scanner.next();
    let length = value_length(scanner.rest())
        .ok_or_else(|| expected(scanner, "a tag's value and its closing quote"))?;
    let value = scanner.split_at(length);
    scanner.next();
    scanner.eat_while(is_space);
    scanner.eat("]");
    scanner.skip_space();
    Ok(value)
}

/// The archive does not escape the quotes in a value, so only one before a bracket ends it.
/// Without a bracket, the last one on the line does.
fn value_length(text: &str) -> Option<usize> {
    let mut last_quote = None;
    let line = text.char_indices().take_while(|&(_, symbol)| symbol != '\n');
    for (index, quote) in line.filter(|(_, symbol)| QUOTES.contains(symbol)) {
        last_quote = Some(index);
        let after = text[index + quote.len_utf8()..].trim_start_matches(is_space);
        // A value may have brackets of its own, as in `Ada ["A"]`.
        if after.strip_prefix(']').is_some_and(|rest| !rest.starts_with('"')) {
            break;
        }
    }
    last_quote
}

fn scan_moves(
    scanner: &mut Scanner<'_>,
    start: Position,
) -> Result<(Game, Option<WrittenResult>), RecordError> {
    let (mut replay, mut last_word, mut variations) = (Replay::new(start), None, 0u32);
    loop {
        scanner.skip_space();
        let place = scanner.clone();
        match scanner.peek() {
            None if variations == 0 => return Ok((replay.game, last_word)),
            None => return Err(expected(&place, "the end of the variation")),
            Some('{') => {
                scanner.eat_while(|next| next != '}');
                if !scanner.eat("}") {
                    return Err(expected(scanner, "the end of the comment"));
                }
            }
            Some(';' | '%') => scanner.eat_while(|next| next != '\n'),
            Some(next) if next == '(' || variations > 0 => {
                variations = variations + u32::from(next == '(') - u32::from(next == ')');
                scanner.next();
            }
            Some('$') => scanner.eat_while(|next| next == '$' || next.is_ascii_digit()),
            Some('.' | '!' | '?') => scanner.eat_while(|next| ".!?".contains(next)),
            Some(_) if scanner.eat_move_number() => {}
            Some(_) => match Board::scan_move(scanner) {
                Ok(attempt) => {
                    replay.play(attempt, None).map_err(|kind| RecordError::at(&place, kind))?
                }
                Err(error) => {
                    let word = scanner.split_off(char::is_whitespace).rest();
                    last_word = Some(WrittenResult::parse(word).ok_or(error)?);
                }
            },
        }
    }
}

/// The archive's results and upper case, with the explicit passes that keep the columns straight.
pub(crate) fn write(f: &mut fmt::Formatter<'_>, game: &Game, tags: &Tags) -> fmt::Result {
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
    match tags.dealt_moves {
        0 => {}
        XOT_MOVES => f.write_str("[Variant \"xot\"]\n")?,
        dealt => writeln!(f, "[Dealt \"{dealt}\"]")?,
    }
    if game.start() != Position::START {
        f.write_str("[FEN \"")?;
        fen::write(f, game.start())?;
        f.write_str("\"]\n")?;
    }

    for (index, played) in game.moves().enumerate() {
        if index % 2 == 0 {
            write!(f, "{}{}. ", if index % 12 == 0 { '\n' } else { ' ' }, index / 2 + 1)?;
        } else {
            f.write_char(' ')?;
        }
        match played {
            Move::Place(_) => fmt::Display::fmt(&played.upper_case(), f)?,
            // Edax reads no other spelling.
            Move::Pass => f.write_str("--")?,
        }
    }
    writeln!(f, "\n{}", ResultWord(result))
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
