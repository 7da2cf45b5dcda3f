//! The parts that notations are made of, for reading a file format of your own.
//!
//! To read a whole move, position or transcript, call `parse` on its text instead.
//!
//! ```
//! use reversi_core::{Board, Game, notation::{Notation, Scanner}};
//!
//! // In this format, each move ends with an exclamation mark.
//! let (mut scanner, mut game) = (Scanner::new("F5!D6!"), Game::new());
//! while scanner.peek().is_some() {
//!     game.play(Board::scan_move(&mut scanner)?)?;
//!     scanner.eat("!");
//! }
//! assert_eq!(game.to_string(), "f5d6");
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod scanner;

pub use scanner::Scanner;

use crate::{
    Board, Color, Move, ParseError, ParseErrorKind, Position, Rules, Square,
    sized::{self, Size},
};

/// Reading moves and positions, on either kind of board.
pub trait Notation: Rules {
    /// Reads a square or a pass.
    ///
    /// # Errors
    ///
    /// If neither comes next.
    fn scan_move(scanner: &mut Scanner<'_>) -> Result<Move<Self::Square>, ParseError>;

    /// Reads a position of this board's size, bare or in a game server's `[8 ... ]`.
    ///
    /// # Errors
    ///
    /// If none comes next.
    fn scan_position(self, scanner: &mut Scanner<'_>) -> Result<Position<Self>, ParseError>;
}

impl Notation for Board {
    #[inline]
    fn scan_move(scanner: &mut Scanner<'_>) -> Result<Move, ParseError> {
        let square = Square::scan(scanner);
        square_or_pass(square, scanner).ok_or_else(|| scanner.error(ParseErrorKind::ExpectedMove))
    }

    fn scan_position(self, scanner: &mut Scanner<'_>) -> Result<Position, ParseError> {
        let ([mover, opponent], turn) = scan_discs_and_turn(scanner, self)?;
        Ok(Position::from_blacks_side(Board { mover, opponent }, turn))
    }
}

impl Notation for sized::Board {
    fn scan_move(scanner: &mut Scanner<'_>) -> Result<sized::Move, ParseError> {
        let square = sized::Square::scan(scanner);
        square_or_pass(square, scanner)
            .ok_or_else(|| scanner.error(ParseErrorKind::Expected("a square or a pass")))
    }

    fn scan_position(self, scanner: &mut Scanner<'_>) -> Result<sized::Position, ParseError> {
        let ([mover, opponent], turn) = scan_discs_and_turn(scanner, self)?;
        Ok(Position::from_blacks_side(sized::Board { mover, opponent, ..self }, turn))
    }
}

fn square_or_pass<S>(square: Option<S>, scanner: &mut Scanner<'_>) -> Option<Move<S>> {
    const PASSES: [&str; 5] = ["pass", "pa", "ps", "--", "@@@@"];

    let pass = || PASSES.iter().any(|word| scanner.eat(word)).then_some(Move::Pass);
    square.map(Move::Place).or_else(pass)
}

/// Black's discs come first.
fn scan_discs_and_turn<B: Notation>(
    scanner: &mut Scanner<'_>,
    like: B,
) -> Result<([B::Set; 2], Color), ParseError> {
    let bracketed = scanner.eat("[8");
    check_length(scanner, like)?;

    let [mut black, mut white] = [B::Set::default(); 2];
    let mut symbols = [None; 2];
    for square in like.squares() {
        scanner.skip_space();
        // Programs mark the legal squares with a symbol that others use for discs.
        if let Some(symbol) = scanner.peek().map(|symbol| symbol.to_ascii_uppercase())
            && let Some(color) = Color::from_symbol(symbol)
            && *symbols[color as usize].get_or_insert(symbol) != symbol
        {
            return Err(scanner.error(ParseErrorKind::Expected(
                "one symbol for each colour, and no marks on empty squares",
            )));
        }
        match scanner.eat_with(read_square) {
            Some(Some(Color::Black)) => black = black | B::Set::from(square),
            Some(Some(Color::White)) => white = white | B::Set::from(square),
            Some(None) => {}
            None if scanner.peek() == Some('0') => {
                return Err(scanner.error(ParseErrorKind::AmbiguousZero));
            }
            None => return Err(scanner.error(ParseErrorKind::ExpectedDisc)),
        }
    }
    scanner.skip_space();
    let turn = Color::scan(scanner).map_err(|error| match error.kind() {
        ParseErrorKind::ExpectedColor => {
            scanner.error(ParseErrorKind::Expected("the side to move (add X or O after the board)"))
        }
        _ => error,
    })?;
    if bracketed {
        scanner.skip_space();
        scanner.eat("]");
    }
    Ok(([black, white], turn))
}

/// What a symbol on a board stands for: a disc's colour, or `Some(None)` for an empty square.
#[inline]
pub fn read_square(symbol: char) -> Option<Option<Color>> {
    match symbol {
        '-' | '.' | '_' => Some(None),
        _ => Color::from_symbol(symbol).map(Some),
    }
}

/// Whether a position comes next, rather than moves or words.
///
/// It goes by the majority of the first symbols, so that a board with a stray
/// character is still reported as a faulty board.
pub fn starts_with_position(scanner: &Scanner<'_>) -> bool {
    let symbols = scanner.clone().filter(|symbol| !symbol.is_whitespace()).take(12);
    symbols.map(|symbol| if read_square(symbol).is_some() { 1 } else { -1 }).sum::<i32>() > 2
}

/// The size of the position that comes next, if it has just the symbols for one.
pub(crate) fn size_ahead(scanner: &Scanner<'_>) -> Option<Size> {
    let (symbols, ahead) = count_symbols(scanner, |_, ahead| sized::Square::scan(ahead).is_some());
    let squares = symbols.checked_sub(1)?;
    let size = Size::new(squares.isqrt()).ok().filter(|size| size.area() as usize == squares)?;
    // A board that is cut by a stray character is a faulty one of some larger size.
    let ends_here = ahead.peek().is_none_or(|next| ";%".contains(next) || next.is_ascii_digit());
    (ends_here || sized::Board::scan_move(&mut { ahead }).is_ok()).then_some(size)
}

/// Counts the symbols ahead of reading them, because a board that is one short
/// would otherwise take its side to move for its last square and get a puzzling error.
fn check_length<B: Notation>(scanner: &Scanner<'_>, like: B) -> Result<(), ParseError> {
    let squares = like.size().area() as usize;
    let (symbols, ahead) =
        count_symbols(scanner, |symbols, ahead| symbols > squares && B::scan_move(ahead).is_ok());
    let at_stray_character = ahead.peek().is_some_and(|next| !";%]".contains(next));
    if symbols == squares + 1 || (symbols <= squares && at_stray_character) {
        Ok(())
    } else {
        Err(ahead.error(ParseErrorKind::WrongLength { squares, symbols }))
    }
}

/// The number of squares and sides ahead, and where they end.
fn count_symbols<'a>(
    scanner: &Scanner<'a>,
    moves_follow: impl Fn(usize, &mut Scanner<'a>) -> bool,
) -> (usize, Scanner<'a>) {
    let (mut symbols, mut ahead) = (0, scanner.clone());
    loop {
        ahead.skip_space();
        if ahead.eat("black") || ahead.eat("white") {
            ahead.skip_space();
            return (symbols + 1, ahead);
        }
        if moves_follow(symbols, &mut ahead.clone()) || ahead.eat_with(read_square).is_none() {
            return (symbols, ahead);
        }
        symbols += 1;
    }
}
