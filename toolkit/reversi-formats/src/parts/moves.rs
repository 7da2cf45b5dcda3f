//! Single moves as people type them.

use reversi_core::{
    Board, Color, Move,
    notation::{Notation, Scanner, starts_with_position},
};

/// Whether a line begins with a move, after any number.
pub(crate) fn starts_with_move(line: &str) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.skip_space();
    if scan_move_label(&mut scanner).is_some() {
        return true;
    }
    let is_numbered = scanner.eat_move_number();
    scanner.skip_space();
    let place = scanner.clone();
    match scan_marked_move(&mut scanner) {
        // Rules and boards begin with dashes too.
        Some((Move::Pass, None)) if place.peek() == Some('-') => {
            scanner.eat_while(is_separator);
            !starts_with_position(&place)
                && if scanner.peek().is_none() {
                    is_numbered
                } else {
                    scan_marked_move(&mut scanner).is_some()
                }
        }
        found => found.is_some(),
    }
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '、')
}

/// Takes `Move 12:`.
pub(crate) fn scan_move_label(scanner: &mut Scanner<'_>) -> Option<u32> {
    let mut ahead = scanner.clone();
    ahead.eat("move").then(|| ahead.skip_space())?;
    let number = ahead.eat_number()?;
    ahead.eat(":").then(|| *scanner = ahead)?;
    Some(number)
}

/// Takes a move, and any mark of its colour before it, as in `●f5` or `White: d6`.
pub(crate) fn scan_marked_move(scanner: &mut Scanner<'_>) -> Option<(Move, Option<Color>)> {
    if let Some(attempt) = scan_move(scanner) {
        return Some((attempt, None));
    }
    let mut ahead = scanner.clone();
    let color = scan_mark(&mut ahead)?;
    ahead.skip_space();
    let attempt = scan_move(&mut ahead)?;
    *scanner = ahead;
    Some((attempt, Some(color)))
}

fn scan_mark(scanner: &mut Scanner<'_>) -> Option<Color> {
    let marks = [
        (Color::Black, ["black", "黒", "黑", "●", "⚫"], 'B'),
        (Color::White, ["white", "白", "◯", "○", "⚪"], 'W'),
    ];
    marks.into_iter().find_map(|(color, words, letter)| {
        if words.iter().any(|word| scanner.eat(word)) {
            scanner.eat_while(|next| next == ':' || next == '\u{fe0f}');
            return Some(color);
        }
        scanner.eat_with(|next| (next == letter).then_some(color))
    })
}

fn scan_move(scanner: &mut Scanner<'_>) -> Option<Move> {
    let mut ahead = scanner.clone();
    let attempt =
        if ahead.eat("パス") { Move::Pass } else { Board::scan_move(&mut ahead).ok()? };
    // "Paris" does not begin with a pass.
    let is_word = attempt == Move::Pass
        && ahead.peek().is_some_and(|next| next.is_ascii_alphabetic())
        && Board::scan_move(&mut ahead.clone()).is_err();
    (!is_word).then(|| *scanner = ahead)?;
    Some(attempt)
}
