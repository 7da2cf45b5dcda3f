//! Reading moves and positions, for boards of every size.

use crate::{
    Board, Color, Move, ParseError, ParseErrorKind, Position, Rules, Square,
    scanner::Scanner,
    sized::{self, Size},
};

/// What the parsers need beyond the rules. Each is given some board of the size that it is to read.
pub(crate) trait Notation: Rules {
    fn scan_move(scanner: &mut Scanner<'_>) -> Result<Move<Self::Square>, ParseError>;

    /// A board of the same size with these discs, which must fit it and not overlap.
    fn with_discs(self, mover: Self::Set, opponent: Self::Set) -> Self;
}

impl Notation for Board {
    fn scan_move(scanner: &mut Scanner<'_>) -> Result<Move, ParseError> {
        let square = Square::scan(scanner);
        square_or_pass(square, scanner).ok_or_else(|| scanner.error(ParseErrorKind::ExpectedMove))
    }

    fn with_discs(self, mover: Self::Set, opponent: Self::Set) -> Board {
        Board { mover, opponent }
    }
}

impl Notation for sized::Board {
    fn scan_move(scanner: &mut Scanner<'_>) -> Result<sized::Move, ParseError> {
        let square = sized::Square::scan(scanner);
        square_or_pass(square, scanner)
            .ok_or_else(|| scanner.error(ParseErrorKind::Expected("a square or a pass")))
    }

    fn with_discs(self, mover: Self::Set, opponent: Self::Set) -> sized::Board {
        sized::Board { mover, opponent, ..self }
    }
}

fn square_or_pass<S>(square: Option<S>, scanner: &mut Scanner<'_>) -> Option<Move<S>> {
    const PASSES: [&str; 5] = ["pass", "pa", "ps", "--", "@@@@"];

    let pass = || PASSES.iter().any(|word| scanner.eat(word)).then_some(Move::Pass);
    square.map(Move::Place).or_else(pass)
}

/// Reads a position, bare or in a game server's `[8 ... ]`.
pub(crate) fn scan_position<B: Notation>(
    scanner: &mut Scanner<'_>,
    like: B,
) -> Result<Position<B>, ParseError> {
    let bracketed = scanner.eat("[8");
    check_length(scanner, like)?;

    let [mut black, mut white] = [B::Set::default(); 2];
    for square in like.squares() {
        scanner.skip_space();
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
    let turn = Color::scan(scanner)?;
    if bracketed {
        scanner.skip_space();
        scanner.eat("]");
    }
    Ok(Position::from_blacks_side(like.with_discs(black, white), turn))
}

/// A disc's colour, or `Some(None)` for an empty square.
pub(crate) fn read_square(symbol: char) -> Option<Option<Color>> {
    match symbol {
        '-' | '.' | '_' => Some(None),
        _ => Color::from_symbol(symbol).map(Some),
    }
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
