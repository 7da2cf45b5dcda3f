//! Cutting text into records, each of a format told by its first line.

use alloc::{string::String, vec::Vec};
use std::io::Read;

use super::{
    Entry, Place, ReadError, ReadErrorKind,
    diagram::{self, Row},
    lines::{Line, Lines, Passage, is_blank},
    nested::Nesting,
};
use crate::{
    Board, Color, Game, Move, ParseError, Position,
    notation::Notation,
    record::{
        AnyRecord, Record, Tags,
        formats::{pgn, properties, quest},
        starts_with_position, transcript,
    },
    scanner::Scanner,
    sized::Size,
};

/// Zebra stops reading a script here.
const END_OF_SCRIPT: &str = "% End of the endgame script";

type Parsed = Result<(AnyRecord, Tags), ParseError>;

pub(super) struct Text<R> {
    lines: Lines<R>,
    /// Of the board that bare transcripts are played on.
    size: Size,
    /// Words are a title until the first record, and a fault after it.
    in_title: bool,
    /// From a heading such as "Black to move", for the diagram below it.
    turn: Option<Color>,
}

impl<R: Read> Text<R> {
    pub(super) fn new(source: R, size: Size) -> Text<R> {
        Text { lines: Lines::new(source), size, in_title: true, turn: None }
    }

    pub(super) fn next(&mut self, record: u64) -> Option<Result<Entry<AnyRecord>, ReadError>> {
        let at = |line, column| Place { record, line: Some(line), column };
        Some(match self.next_passage().transpose()? {
            Ok((passage, Ok((record, tags)))) => {
                Ok(Entry { record, tags, place: at(passage.line, None) })
            }
            Ok((passage, Err(error))) => {
                let (line, column) = passage.locate(error.offset());
                let column = (!passage.text.is_empty()).then_some(column);
                Err(ReadError { place: at(line, column), kind: ReadErrorKind::Record(error) })
            }
            Err(kind) => Err(ReadError { place: at(self.lines.count, None), kind }),
        })
    }

    fn next_passage(&mut self) -> Result<Option<(Passage, Parsed)>, ReadErrorKind> {
        let Some(mut line) = self.first_line()? else { return Ok(None) };
        self.in_title = false;
        let turn = self.turn.take();
        let text = line.rest();
        let (passage, parse): (_, fn(&str) -> Parsed) = if opens_ggf_or_sgf(text) {
            line.skip_while(|next| next != '(');
            (Nesting::ggf_or_sgf(line.rest()).collect(line, &mut self.lines)?, properties::parse)
        } else if opens_json(text) {
            (Nesting::JSON.collect(line, &mut self.lines)?, |text| standard(quest::parse(text)))
        } else if pgn::tag_name(text).is_some() {
            (self.collect_pgn(line)?, |text| standard(pgn::parse(text)))
        } else if Row::parse(text).is_some() {
            let passage = Passage::at(&line);
            let record = diagram::collect(line, &mut self.lines, turn)?;
            return Ok(Some((
                passage,
                record.map(|record| (AnyRecord::Standard(record), Tags::default())),
            )));
        } else {
            return self.read_plain(&line).map(Some);
        };
        let parsed = parse(&passage.text);
        Ok(Some((passage, parsed)))
    }

    /// Skips what stands between records.
    fn first_line(&mut self) -> Result<Option<Line>, ReadErrorKind> {
        while let Some(mut line) = self.lines.next()? {
            line.skip_while(is_blank);
            let text = line.rest();
            if text.starts_with(END_OF_SCRIPT) {
                break;
            } else if opens_record(text) {
                return Ok(Some(line));
            } else if is_comment(text) || diagram::is_frame(text) {
                continue;
            } else if starts_with_position(&Scanner::new(text)) {
                return Ok(Some(line));
            }
            match diagram::stated_turn(text) {
                Some(turn) => self.turn = Some(turn),
                None if self.in_title && has_words(text) => {}
                None => return Ok(Some(line)),
            }
        }
        Ok(None)
    }

    /// Up to the result after the moves, or else the next game's tags.
    fn collect_pgn(&mut self, first: Line) -> Result<Passage, ReadErrorKind> {
        const MOST_TAGS: usize = 100;

        let (mut passage, mut names) = (Passage::at(&first), Vec::<String>::new());
        let (mut has_moves, mut in_comment) = (false, false);
        self.lines.put_back(first);
        while let Some(line) = self.lines.next()? {
            let text = line.rest().trim_start_matches(is_blank);
            let name = pgn::tag_name(text).map(str::to_ascii_lowercase);
            // Edax may write two dates.
            let is_new = |name: &String| {
                !has_moves && names.len() < MOST_TAGS && (name == "date" || !names.contains(name))
            };
            if name.as_ref().is_some_and(|name| !is_new(name))
                || text.starts_with("(;")
                || text.starts_with("```")
            {
                self.lines.put_back(line);
                break;
            }
            passage.push(line.rest())?;
            if let Some(name) = name {
                names.push(name);
            } else if !text.is_empty() {
                has_moves = true;
                in_comment =
                    text.rfind(['{', '}']).map_or(in_comment, |last| text[last..].starts_with('{'));
                if !in_comment && pgn::ends_game(text) {
                    break;
                }
            }
        }
        Ok(passage)
    }

    /// A position, or a transcript. On the standard board, more lines may continue that.
    fn read_plain(&mut self, first: &Line) -> Result<(Passage, Parsed), ReadErrorKind> {
        let mut passage = Passage::at(first);
        passage.push(first.rest())?;
        let starts_game = self.size == Size::STANDARD && starts_with_move(first.rest());
        if !starts_game {
            let parsed = AnyRecord::parse(&passage.text, self.size);
            return Ok((passage, parsed.map(|record| (record, Tags::default()))));
        }
        let (mut parsed, mut wrapped) = (passage.text.parse::<Record>(), false);
        while !parsed.as_ref().is_ok_and(|record| record.position().board().is_over()) {
            let Some(line) = self.lines.next()? else { break };
            let position = parsed.as_ref().ok().map(Record::position);
            if !continues(line.rest(), position, wrapped) {
                self.lines.put_back(line);
                break;
            }
            passage.push(line.rest())?;
            wrapped = true;
            if parsed.is_ok() {
                parsed = passage.text.parse();
            }
        }
        Ok((passage, parsed.map(|record| (AnyRecord::Standard(record), Tags::default()))))
    }
}

fn standard(parsed: Result<(Game, Tags), ParseError>) -> Parsed {
    parsed.map(|(game, tags)| (AnyRecord::Standard(Record::Game(game)), tags))
}

/// Whether a line goes on with the game before it, which stands at `position` unless it was faulty.
fn continues(line: &str, position: Option<Position>, wrapped: bool) -> bool {
    if !starts_with_move(line) {
        return false;
    }
    let mut scanner = Scanner::new(line.trim_start());
    if let Some(number) = scanner.clone().eat_number() {
        return number > 1;
    }
    let opens =
        Board::scan_move(&mut scanner).is_ok_and(|first| Position::START.play(first).is_ok());
    let follows = |position| transcript::scan_moves(&mut Scanner::new(line), position).is_ok();
    match (opens, wrapped) {
        (true, false) => position.is_some_and(follows) && line.parse::<Game>().is_err(),
        (true, true) | (false, false) => position.is_some_and(follows),
        (false, true) => true,
    }
}

/// For all kinds but a position, which can look like a rule.
fn opens_record(line: &str) -> bool {
    starts_with_move(line)
        || opens_ggf_or_sgf(line)
        || opens_json(line)
        || pgn::tag_name(line).is_some()
        || Row::parse(line).is_some()
}

/// GGS counts the games that follow, and pasted text comes in Markdown's fences.
fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '#'])
        || line.starts_with("```")
        || line.trim_end().bytes().all(|byte| byte.is_ascii_digit())
}

fn starts_with_move(line: &str) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.skip_space();
    transcript::skip_move_number(&mut scanner);
    scanner.skip_space();
    match Board::scan_move(&mut scanner) {
        Ok(Move::Place(_)) => true,
        // Not "Paris", or the empty squares of a board.
        Ok(Move::Pass) => {
            !line.contains("--")
                && (scanner.peek().is_none_or(char::is_whitespace)
                    || Board::scan_move(&mut scanner).is_ok())
        }
        Err(_) => false,
    }
}

fn opens_ggf_or_sgf(line: &str) -> bool {
    let line = line.trim_start_matches(|next: char| next.is_ascii_digit() || is_blank(next));
    line.strip_prefix('(')
        .is_some_and(|rest| matches!(rest.trim_start().chars().next(), None | Some(';')))
}

fn opens_json(line: &str) -> bool {
    let is_list = |rest: &str| matches!(rest.trim_start().chars().next(), None | Some('{'));
    line.starts_with('{') || line.strip_prefix('[').is_some_and(is_list)
}

/// Three letters in a row, which no transcript has, and which are not all discs.
fn has_words(line: &str) -> bool {
    let is_word = |run: &str| {
        run.chars().count() >= 3 && run.chars().any(|letter| Color::from_symbol(letter).is_none())
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}
