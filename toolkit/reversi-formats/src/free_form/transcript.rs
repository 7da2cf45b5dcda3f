//! The moves on one typed line, before anybody knows which game they belong to.

use reversi_core::{
    Color, Game, Move, ParseError, ParseErrorKind, Position, Square, notation::Scanner,
};

use super::prose;
use crate::{
    error::RecordError,
    parts::{
        moves::{is_separator, scan_marked_move, scan_move_label},
        replay::Replay,
        result::WrittenResult,
    },
};

/// No game has more moves, even with its passes.
pub(crate) const MOST_MOVES: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct WrittenMove {
    /// Something unreadable in the place of a move has none.
    pub(crate) attempt: Option<Move>,
    color: Option<Color>,
    offset: usize,
}

#[derive(Default)]
pub(crate) struct Transcript {
    pub(crate) moves: Vec<WrittenMove>,
    pub(crate) score: Option<WrittenResult>,
    /// The number in front of the first move.
    pub(crate) number: Option<u32>,
    /// Whether numbers count its moves, as in `1. f5 d6 2. c3`, and not whole games.
    pub(crate) counts_moves: bool,
    /// Whether anything stands between its moves.
    pub(crate) has_gaps: bool,
    /// The first thing that is unreadable.
    fault: Option<ParseError>,
}

impl Transcript {
    pub(crate) fn scan(text: &str) -> Transcript {
        let mut scanner = Scanner::new(text.trim_end().trim_end_matches(prose::QUOTES));
        let mut found = Transcript { moves: Vec::with_capacity(64), ..Transcript::default() };
        while let Some(next) = scanner.peek().filter(|_| found.moves.len() < MOST_MOVES) {
            let offset = scanner.offset();
            if let Some(square) = Square::scan(&mut scanner) {
                found.moves.push(WrittenMove { attempt: Some(square.into()), color: None, offset });
            } else if let Some((attempt, color)) = scan_marked_move(&mut scanner) {
                found.moves.push(WrittenMove { attempt: Some(attempt), color, offset });
            } else if next == '%' {
                scanner.eat_while(|next| next != '\n');
            } else if is_separator(next) {
                scanner.eat_while(is_separator);
                if found.ends_with(&scanner) {
                    break;
                }
                found.has_gaps |=
                    !found.moves.is_empty() && scanner.peek().is_some_and(|next| next != '%');
            } else if scanner.eat("-") {
                found.has_gaps = true;
            } else if !found.scan_number(&mut scanner) {
                found.fault.get_or_insert_with(|| scanner.error(ParseErrorKind::ExpectedMove));
                found.moves.push(WrittenMove { attempt: None, color: None, offset });
                while scanner.next().is_some() && !begins_item(scanner.clone()) {}
            }
        }
        found
    }

    fn scan_number(&mut self, scanner: &mut Scanner<'_>) -> bool {
        let label = scan_move_label(scanner);
        let Some(number) =
            label.or_else(|| scanner.clone().eat_number().filter(|_| scanner.eat_move_number()))
        else {
            return false;
        };
        self.counts_moves |= label.is_some() || !self.moves.is_empty();
        self.number = self.number.or(Some(number).filter(|_| self.moves.is_empty()));
        true
    }

    /// Takes the rest of the line if that is a score, the name of an opening, or both.
    fn ends_with(&mut self, rest: &Scanner<'_>) -> bool {
        // What looks like a square may be a mistyped move, and is no part of a name.
        let mut pairs = rest.clone().zip(rest.clone().skip(1));
        if self.moves.is_empty()
            || pairs.any(|(letter, digit)| letter.is_ascii_alphabetic() && digit.is_ascii_digit())
            || scan_marked_move(&mut rest.clone()).is_some()
            || rest.clone().eat_move_number()
            || rest.peek() == Some('%')
        {
            return false;
        }
        let text = rest.rest().trim_end_matches(is_separator);
        // A sentence may mention a move or two.
        let is_sentence = self.has_gaps && text.starts_with(char::is_lowercase);
        let is_name = prose::has_words(text) && !is_sentence;
        let among_words =
            || text.split(is_separator).filter(|_| is_name).find_map(WrittenResult::parse);
        self.score = WrittenResult::in_words(text).or_else(among_words);
        self.score.is_some() || is_name
    }

    pub(crate) fn squares(&self) -> usize {
        self.moves.iter().filter(|written| written.attempt != Some(Move::Pass)).count()
    }

    /// Plays the moves after those that a game already has.
    pub(crate) fn play(&self, replay: &mut Replay<reversi_core::Board>) -> Result<(), RecordError> {
        self.moves.iter().try_for_each(|&WrittenMove { attempt, color, offset }| match attempt {
            Some(attempt) => {
                replay.play(attempt, color).map_err(|kind| RecordError { offset, kind })
            }
            None => Err(self.fault.clone().expect("what is unreadable was noted").into()),
        })
    }

    pub(crate) fn game(&self) -> Result<Game, RecordError> {
        let mut replay = Replay::new(Position::START);
        self.play(&mut replay).map(|()| replay.game)
    }
}

fn begins_item(mut scanner: Scanner<'_>) -> bool {
    scanner.peek().is_some_and(is_separator) || Square::scan(&mut scanner).is_some()
}
