//! A book's moves as text.

use reversi_core::Position;

use super::{Book, BookMove};

impl Book {
    /// What the book says of a position and of each legal move, as a table to print.
    pub fn table(&self, position: Position) -> String {
        let (board, turn) = (position.board(), position.turn());
        let Some(value) = self.value(board) else { return format!("{position}: not in the book") };
        if board.must_pass() {
            return format!("{position}: {value} for {turn}, who must pass");
        }
        let mut lines =
            vec![format!("{position}: {value} for {turn}\nmove    value  depth    games")];
        lines.extend(self.moves(board).iter().map(|choice| {
            let BookMove { square, value, depth, games, leaves_book } = choice;
            let remark = if *leaves_book { "  leaves the book" } else { "" };
            format!("{square:4}  {value:7}  {depth:5}  {games:7}{remark}")
        }));
        let others = self.other_squares(board).into_iter();
        lines.extend(others.map(|square| format!("{square:4}{:27}not in the book", "")));
        lines.join("\n")
    }
}
