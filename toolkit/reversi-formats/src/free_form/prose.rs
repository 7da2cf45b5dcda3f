//! The words that people and apps write around their moves: comments, labels and fields.

use reversi_core::{
    Color, Game, Position, Square,
    notation::{Scanner, read_square, starts_with_position},
};

use crate::{
    formats::{Syntax, fen},
    parts::{fields::Fields, moves::starts_with_move, result::WrittenResult},
};

/// No label is longer than this, which also bounds the search for its end.
const MOST_LABEL_BYTES: usize = 200;

/// The marks that people put around a transcript.
pub(crate) const QUOTES: [char; 5] = ['"', '\'', '`', '“', '”'];

/// GGS counts the games that follow, pasted text comes in Markdown's fences, and tables have empty rows.
/// `#3 f5d6` is no comment but a numbered game.
pub(crate) fn is_comment(line: &str) -> bool {
    let is_numbered = |rest: &str| {
        let is_game = |length| rest[length..].parse::<Game>().is_ok();
        rest.starts_with(|next: char| next.is_ascii_digit())
            && label_length(rest).is_some_and(is_game)
    };
    line.starts_with('%')
        || line.strip_prefix('#').is_some_and(|rest| !is_numbered(rest))
        || line.starts_with("```")
        || line.trim_end().bytes().all(|byte| byte.is_ascii_digit())
        || line.bytes().all(|byte| b",;\" \t".contains(&byte))
}

/// Whether there are three letters in a row, which no transcript has, and which are not all discs.
/// In Chinese, Japanese and Korean, one is enough.
pub(crate) fn has_words(line: &str) -> bool {
    let is_word = |run: &str| {
        run.contains(is_east_asian)
            || (run.chars().count() >= 3
                && run.chars().any(|letter| Color::from_symbol(letter).is_none()))
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

fn is_east_asian(symbol: char) -> bool {
    ('\u{3040}'..='\u{d7af}').contains(&symbol)
}

/// Whether a line is moves without a label, even if the first of them is mistyped.
pub(crate) fn is_line_of_moves(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_mistyped = || {
        let has_move =
            first_word.contains(char::is_alphabetic) && first_word.contains(char::is_numeric);
        (has_move || Scanner::new(line).eat_move_number())
            && (!has_words(line) || (has_move && holds_moves(line)))
            && !line.contains([':', '/'])
            && !is_comment(line)
            && !starts_with_position(&Scanner::new(line))
            && label_length(line).is_none()
    };
    Syntax::opened_by(line).map_or_else(is_mistyped, |syntax| syntax == Syntax::Plain)
}

/// Whether a text has moves, a board or a game somewhere in it, and so must not be skipped.
pub(crate) fn holds_record(text: &str) -> bool {
    holds_moves(text)
        || holds_board(text)
        || text.contains("(;GM[")
        || text.split_whitespace().any(fen::is_board)
}

/// Moves are a square after a colour, two in a row, or several with anything between them. A title may have a `Group A1` or two.
fn holds_moves(text: &str) -> bool {
    let (mut scanner, mut letters) = (Scanner::new(text), 0);
    let (mut squares, mut has_first_move) = (0, false);
    while let Some(next) = scanner.peek() {
        let mut ahead = scanner.clone();
        if starts_with_two_squares(scanner.clone()) {
            return true;
        } else if let Some(square) = Square::scan(&mut ahead).filter(|_| letters < 2)
            && ahead.peek().is_none_or(|after| !after.is_ascii_digit())
        {
            squares += 1;
            has_first_move |= Position::START.play(square).is_ok();
        }
        letters = if next.is_alphabetic() { letters + 1 } else { 0 };
        scanner.next();
    }
    let names_mover = text.split_once(char::is_whitespace).is_some_and(|(side, rest)| {
        side.parse::<Color>().is_ok() && rest.parse::<Square>().is_ok()
    });
    names_mover || squares > 2 || (squares == 2 && has_first_move)
}

fn starts_with_two_squares(mut scanner: Scanner<'_>) -> bool {
    let is_separator = |next: char| next.is_whitespace() || "+-,;".contains(next);
    Square::scan(&mut scanner).is_some() && {
        scanner.eat_while(is_separator);
        scanner.eat_move_number();
        scanner.eat_while(is_separator);
        Square::scan(&mut scanner).is_some()
    }
}

/// A rule is no board, since it lacks discs of both colours.
fn holds_board(text: &str) -> bool {
    let mut runs =
        text.split(|symbol: char| read_square(symbol).is_none() && !symbol.is_whitespace());
    runs.any(|run| {
        let has = |color| run.chars().any(|symbol| Color::from_symbol(symbol) == Some(color));
        run.split_whitespace().map(str::len).sum::<usize>() > 16
            && has(Color::Black)
            && has(Color::White)
    })
}

/// What a line such as `Black: Ada`, `26-38` or `Ada (B) 8:8 (W) Ben` says, unless it has moves.
pub(crate) fn fields(line: &str) -> Option<Fields> {
    if starts_with_move(line) {
        return None;
    } else if let Some([black, white]) = scoreboard(line) {
        return Some(Fields::of([("black", black), ("white", white)]));
    } else if WrittenResult::parse(line).is_some() && !line.contains(':') {
        return Some(Fields::of([("result", line)]));
    }
    let (key, value) = line.split_once([':', '：'])?;
    let is_among = |keys: &[&str]| keys.iter().any(|known| key.trim().eq_ignore_ascii_case(known));
    // A remark may speak of moves, and other things may be named like a square.
    let is_remark = is_among(&["comment", "comments", "note", "notes"]);
    let is_name = is_among(&["event", "group", "last move", "room", "round", "table"]);
    let has_moves = || holds_record(line) || (!is_name && label_length(line).is_some());
    let is_key = has_words(key) && Syntax::opened_by(line).is_none();
    (is_remark || (is_key && !has_moves())).then(|| Fields::of([(key, value)]))
}

fn scoreboard(line: &str) -> Option<[&str; 2]> {
    let (black, rest) = line.split_once("(B)")?;
    let (score, white) = rest.split_once("(W)")?;
    (WrittenResult::parse(score.trim()).is_some() && !holds_record(line)).then_some([black, white])
}

/// As much of a line as tells whether it has a label.
pub(crate) fn head(line: &str) -> &str {
    line.char_indices().nth(MOST_LABEL_BYTES).map_or(line, |(end, _)| &line[..end])
}

/// The number of bytes in front of a record that follows a label, as in `Round 1: f5d6`.
pub(crate) fn label_length(line: &str) -> Option<usize> {
    let ends_label = |symbol: char| {
        let is_bullet = !symbol.is_ascii() && !symbol.is_alphanumeric();
        symbol.is_whitespace()
            || ":=,;)".contains(symbol)
            || QUOTES.contains(&symbol)
            || is_bullet
            || is_east_asian(symbol)
    };
    let head = line.char_indices().take_while(|&(index, _)| index < MOST_LABEL_BYTES);
    let ends = head.filter(|&(_, symbol)| ends_label(symbol));
    ends.map(|(index, mark)| index + mark.len_utf8()).find(|&end| {
        let (label, rest) = (line[..end].trim_end_matches(QUOTES).trim_end(), &line[end..]);
        !rest.starts_with(char::is_whitespace) && is_label(label) && follows_label(label, rest)
    })
}

/// Mistyped moves are no label, or else a game would silently lose its start.
fn is_label(text: &str) -> bool {
    // The end of "Game1" is no square.
    let has_square = |word: &str| {
        let mut starts = word.char_indices().take(3);
        starts.any(|(index, _)| Square::scan(&mut Scanner::new(&word[index..])).is_some())
    };
    let has_names =
        || text.split(|next: char| !next.is_alphabetic()).filter(|run| run.len() > 1).count() > 1;
    let is_harmless =
        || (has_words(text) || has_names()) && !text.split_whitespace().any(has_square);
    !holds_record(text) && (has_colon(text) || !text.contains(char::is_alphabetic) || is_harmless())
}

fn follows_label(label: &str, rest: &str) -> bool {
    let mut scanner = Scanner::new(rest);
    let is_numbered = scanner.eat_move_number();
    // A single square is a move after a colon or a number, but not in "Group C4" or "Event: Round 1 C4".
    let first_word = scanner
        .rest()
        .trim_start()
        .split(|symbol: char| symbol.is_whitespace() || symbol == ',')
        .next()
        .unwrap_or("");
    let is_counted = label.contains(char::is_numeric) && !label.contains(':');
    let is_one_move =
        (is_numbered || is_counted || has_colon(label)) && first_word.parse::<Square>().is_ok();
    let is_board = rest.starts_with(|first| first == '[' || read_square(first).is_some())
        && !rest.split_whitespace().next().is_some_and(has_colon)
        && starts_with_position(&Scanner::new(rest));
    let syntax = Syntax::opened_by(rest);
    is_one_move
        || syntax == Some(Syntax::GameTree)
        || ((is_board || syntax.is_some()) && holds_record(rest))
}

fn has_colon(label: &str) -> bool {
    label.ends_with([':', '：'])
}
