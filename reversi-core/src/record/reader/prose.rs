//! The words that people and apps write around their moves: comments, labels and fields.

use super::{Context, text::opened_by};
use crate::{
    Board, Color, Move, Square,
    notation::{Notation, read_square},
    record::{formats::fen, starts_with_position, transcript::skip_move_number},
    scanner::Scanner,
};

/// No label is longer than this, which also bounds the search for its end.
const MOST_LABEL_BYTES: usize = 200;

/// GGS counts the games that follow, pasted text comes in Markdown's fences, and tables have empty rows.
/// `#3 f5d6` is no comment but a numbered game.
pub(crate) fn is_comment(line: &str) -> bool {
    let is_numbered = |rest: &str| {
        let after = rest.trim_start_matches(|next: char| next.is_ascii_digit());
        after.len() < rest.len() && starts_with_move(after.trim_start_matches([':', '.', ')']))
    };
    line.starts_with('%')
        || line.strip_prefix('#').is_some_and(|rest| !is_numbered(rest))
        || line.starts_with("```")
        || line.trim_end().bytes().all(|byte| byte.is_ascii_digit())
        || line.bytes().all(|byte| b",;\" \t".contains(&byte))
}

/// Whether there are three letters in a row, which no transcript has, and which are not all discs.
pub(super) fn has_words(line: &str) -> bool {
    let is_word = |run: &str| {
        run.chars().count() >= 3 && run.chars().any(|letter| Color::from_symbol(letter).is_none())
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

pub(crate) fn starts_with_move(line: &str) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.skip_space();
    let is_numbered = skip_move_number(&mut scanner);
    scanner.skip_space();
    match Board::scan_move(&mut scanner) {
        Ok(Move::Place(_)) => true,
        // Neither "Paris" nor the empty squares of a board begin with a pass.
        Ok(Move::Pass) => {
            (!line.contains("--") || (is_numbered && !starts_with_position(&scanner)))
                && (scanner.peek().is_none_or(|next| next.is_whitespace() || next == ',')
                    || Board::scan_move(&mut scanner).is_ok())
        }
        Err(_) => false,
    }
}

/// Whether a text has moves, a board or a game somewhere in it, and so must not be skipped.
pub(crate) fn holds_record(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    while scanner.peek().is_some() {
        if starts_with_two_squares(scanner.clone()) {
            return true;
        }
        scanner.next();
    }
    holds_board(text) || text.contains("(;GM[") || text.split_whitespace().any(fen::is_board)
}

fn starts_with_two_squares(mut scanner: Scanner<'_>) -> bool {
    let is_separator = |next: char| next.is_whitespace() || "+-,;".contains(next);
    Square::scan(&mut scanner).is_some() && {
        scanner.eat_while(is_separator);
        skip_move_number(&mut scanner);
        scanner.eat_while(is_separator);
        Square::scan(&mut scanner).is_some()
    }
}

/// A rule is no board, since it lacks discs of both colours.
fn holds_board(text: &str) -> bool {
    let mut runs = text.split(|symbol: char| read_square(symbol).is_none() && symbol != ' ');
    runs.any(|run| {
        let has = |color| run.chars().any(|symbol| Color::from_symbol(symbol) == Some(color));
        run.split(' ').map(str::len).sum::<usize>() > 16 && has(Color::Black) && has(Color::White)
    })
}

/// The key and the value of a line such as `Black: Ada`, unless the value is moves.
pub(crate) fn field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '：'])?;
    let (key, value) = (key.trim(), value.trim());
    let is_among = |keys: &[&str]| keys.iter().any(|known| key.eq_ignore_ascii_case(known));
    // A remark may speak of moves, and a place may be named like a square.
    let is_remark = is_among(&["comment", "comments", "note", "notes"]);
    let is_place = is_among(&["group", "room", "table"]);
    let has_moves = || holds_record(line) || (!is_place && label_length(line).is_some());
    (is_remark || (has_words(key) && !has_moves())).then_some((key, value))
}

/// The number of bytes in front of a record that follows a label, as in `Round 1: f5d6`.
pub(crate) fn label_length(line: &str) -> Option<usize> {
    let ends_label = |symbol: char| symbol.is_whitespace() || ":：=,;)".contains(symbol);
    let ends = line.match_indices(ends_label).map(|(index, mark)| index + mark.len());
    ends.take_while(|&end| end <= MOST_LABEL_BYTES).find(|&end| {
        let (label, rest) = (line[..end].trim_end(), &line[end..]);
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
    let is_harmless = || has_words(text) && !text.split_whitespace().any(has_square);
    !holds_record(text) && (has_colon(text) || !text.contains(char::is_alphabetic) || is_harmless())
}

fn follows_label(label: &str, rest: &str) -> bool {
    let mut scanner = Scanner::new(rest);
    let is_numbered = skip_move_number(&mut scanner);
    // A single square is a move after a colon or a number, but not in "Group C4".
    let first_word = scanner.rest().trim_start().split([' ', '\t', ',']).next().unwrap_or("");
    let is_one_move = (is_numbered || has_colon(label) || label.contains(char::is_numeric))
        && first_word.parse::<Square>().is_ok();
    let opens = || {
        opened_by(rest, &mut Context::default()).is_some()
            || starts_with_position(&Scanner::new(rest))
    };
    is_one_move || (opens() && holds_record(rest))
}

fn has_colon(label: &str) -> bool {
    label.ends_with([':', '：'])
}
