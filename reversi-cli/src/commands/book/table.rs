//! A book's moves as text.

use reversi_core::Position;
use reversi_search::book::Book;

/// What the book says of a position and of each legal move.
pub(super) fn of(book: &Book, position: Position) -> String {
    let (board, turn) = (position.board(), position.turn());
    let Some(value) = book.value(board) else { return format!("{position}: not in the book") };
    if board.must_pass() {
        return format!("{position}: {value} for {turn}, who must pass");
    }
    let mut lines = vec![format!("{position}: {value} for {turn}\nmove    value  depth    games")];
    for choice in book.moves(board) {
        let (square, value) = (choice.square(), choice.value());
        let depth = choice.depth();
        let games = choice.games().map(|games| games.to_string()).unwrap_or_default();
        let remark = if choice.leaves_book() { "  leaves the book" } else { "" };
        lines.push(format!("{square:4}  {value:7}  {depth:5}  {games:>7}{remark}"));
    }
    for square in book.other_squares(board) {
        lines.push(format!("{square:4}{:27}not in the book", ""));
    }
    lines.join("\n")
}
