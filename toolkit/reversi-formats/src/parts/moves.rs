use reversi_core::{
    Board, Move,
    notation::{Notation, Scanner, starts_with_position},
};

/// Whether a line begins with a move, after any number.
pub(crate) fn starts_with_move(line: &str) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.skip_space();
    let is_numbered = scanner.eat_move_number();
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
