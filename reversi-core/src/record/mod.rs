//! Positions and games as text.
//!
//! # Transcripts
//!
//! A transcript lists a game's moves, as in `f5d6c3`, and is the text form of
//! [`Game`]. Letter case, white space, `-` and `,` between moves, and move
//! numbers such as `1.` mean nothing. Passes may be written or left out. A
//! position may come first, followed by a space or `;`.
//!
//! # OBF
//!
//! An OBF line is a position and the exact scores of its moves: a [`Problem`].
//!
//! [`Record`] reads a line of either kind, and [`AnyRecord`] does so for every size of board.
//!
//! Whole files, and formats such as PGN and GGF, are for the crate `reversi-formats`.

mod obf;
mod transcript;

use core::str::FromStr;

pub use obf::{Problem, ScoreError};

use crate::{
    Board, Color, Game, ParseError, Position, Rules,
    notation::{Notation, Scanner, size_ahead, starts_with_position},
    sized::{self, Size},
};

/// One line of a file of games or positions, of a kind told by its content.
///
/// ```
/// use reversi_core::record::Record;
///
/// let game: Record = "1. F5 d6".parse()?;
/// let problem: Record = format!("{}; C3:+0;", game.position()).parse()?;
/// assert!(matches!(problem, Record::Problem(_)));
/// assert_eq!(problem.position(), game.position());
/// # Ok::<_, reversi_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record<B: Rules = Board> {
    /// A transcript.
    Game(Game<B>),
    /// A position, with or without scores.
    Problem(Problem<B>),
}

impl<B: Rules> Record<B> {
    /// The position that the record stands for: a game's last one.
    pub fn position(&self) -> Position<B> {
        match self {
            Record::Game(game) => game.position(),
            Record::Problem(problem) => problem.position(),
        }
    }

    /// The game, or one that starts from the position.
    pub fn into_game(self) -> Game<B> {
        match self {
            Record::Game(game) => game,
            Record::Problem(problem) => Game::from_position(problem.position()),
        }
    }
}

impl<B: Rules> From<Game<B>> for Record<B> {
    fn from(game: Game<B>) -> Record<B> {
        Record::Game(game)
    }
}

impl<B: Rules> From<Problem<B>> for Record<B> {
    fn from(problem: Problem<B>) -> Record<B> {
        Record::Problem(problem)
    }
}

impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Record, ParseError> {
        Scanner::parse_all(text, |scanner| scan_record(scanner, Board::START))
    }
}

/// A record on whichever board it is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyRecord {
    /// A record on the 8x8 board.
    Standard(Record),
    /// A record on a board of another size.
    Other(Record<sized::Board>),
}

impl AnyRecord {
    /// Reads one line. A position tells its own size, and bare moves are on a board of `size`.
    ///
    /// # Errors
    ///
    /// If the line is neither a transcript nor a position.
    pub fn parse(text: &str, size: Size) -> Result<AnyRecord, ParseError> {
        Scanner::parse_all(text, |scanner| match size_ahead(scanner).unwrap_or(size) {
            Size::STANDARD => scan_record(scanner, Board::START).map(AnyRecord::Standard),
            size => scan_record(scanner, sized::Board::start(size)).map(AnyRecord::Other),
        })
    }

    /// The record as [`sized`] has it, for code that treats all boards alike.
    pub fn into_sized(self) -> Record<sized::Board> {
        match self {
            AnyRecord::Standard(Record::Game(game)) => Record::Game(game.to_sized()),
            AnyRecord::Standard(Record::Problem(problem)) => Record::Problem(problem.to_sized()),
            AnyRecord::Other(record) => record,
        }
    }
}

fn scan_record<B: Notation>(scanner: &mut Scanner<'_>, start: B) -> Result<Record<B>, ParseError> {
    if !starts_with_position(scanner) {
        let start = Position::new(start, Color::Black);
        return Game::scan_moves(scanner, start).map(Record::Game);
    }
    let position = start.scan_position(scanner)?;
    if starts_with_transcript::<B>(scanner) {
        Game::scan_moves(scanner, position).map(Record::Game)
    } else {
        obf::scan_scores(scanner, position).map(Record::Problem)
    }
}

/// Whether moves follow a position, rather than `move:score` items or nothing.
fn starts_with_transcript<B: Notation>(scanner: &Scanner<'_>) -> bool {
    let mut ahead = scanner.clone();
    ahead.eat_while(|next| next == ';' || next.is_whitespace());
    let numbered = ahead.eat_move_number();
    ahead.skip_space();
    let has_move = B::scan_move(&mut ahead).is_ok();
    ahead.skip_space();
    has_move && (numbered || ahead.peek() != Some(':'))
}

/// Skips white space and a `%` comment, and says whether the text ends there.
fn at_end(scanner: &mut Scanner<'_>) -> bool {
    scanner.skip_space();
    while scanner.eat("%") {
        scanner.eat_while(|next| next != '\n');
        scanner.skip_space();
    }
    scanner.peek().is_none()
}
