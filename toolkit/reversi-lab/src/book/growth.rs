//! Working on a book round by round, where it matters most.

use std::collections::HashSet;

use reversi_core::{Board, Evaluator, Game, Score};
use reversi_search::book::Book;

use super::{
    Author,
    exits::{self, Exit},
};

/// A line within this many discs of a draw is worth playing out.
const NEAR_DRAW: f64 = 2.0;

/// The part of a book to work on.
pub(super) struct Focus {
    /// The work is below these positions.
    starts: Vec<Board>,
    /// The starts and the positions on the way to them.
    paths: Vec<Board>,
    move_cost: Score,
}

impl Default for Focus {
    fn default() -> Focus {
        let start = Vec::from_iter(Book::key(Board::START));
        Focus { starts: start.clone(), paths: start, move_cost: Score::from_discs(0.1) }
    }
}

/// Each of the three kinds of round returns the number of positions that it has added or searched
/// deeper. That is 0 once it is cancelled, or has nothing left to do.
impl<E: Evaluator + Clone> Author<E> {
    /// Works only below the ends of these lines, and not below the start position. The first
    /// round adds the lines themselves, so that what it learns flows back along them.
    #[must_use]
    pub fn with_lines<'a>(mut self, lines: impl IntoIterator<Item = &'a Game>) -> Author<E> {
        let (mut starts, mut paths) = (Vec::new(), Vec::new());
        for line in lines {
            starts.extend(Book::key(line.board()));
            paths.extend(line.positions().filter_map(|position| Book::key(position.board())));
        }
        self.focus = Focus { starts, paths, ..self.focus };
        self
    }

    /// Each move of a line counts like giving up this many discs, 0.1 by default.
    /// More makes the book broader, and less makes it deeper.
    #[must_use]
    pub fn with_move_cost(mut self, move_cost: Score) -> Author<E> {
        self.focus.move_cost = move_cost;
        self
    }

    /// One round of adding the positions where games are likeliest to leave the book.
    pub fn grow(&self, book: &mut Book) -> usize {
        let before = book.len();
        let boards = self.choose(book, 100, Exit::unsettled_result);
        self.extend(book, &boards, |_, _| true, |_| {});
        book.len() - before
    }

    /// One round of following the likeliest exits near a draw with the best moves, until a search
    /// sees the end of the game.
    pub fn play_out(&self, book: &mut Book) -> usize {
        let before = book.len();
        let is_close = |exit: &Exit| exit.choice.value().discs().abs() <= NEAR_DRAW;
        let mut boards =
            self.choose(book, 5000, |exit| exit.unsettled_result().filter(|_| is_close(exit)));
        while !boards.is_empty() {
            self.extend(book, &boards, |_, _| true, |_| {});
            let exits = boards.iter().filter_map(|&board| Exit::best_of(book, board));
            boards = distinct(exits.filter_map(|exit| exit.unsettled_result())).collect();
        }
        book.len() - before
    }

    /// One round of searching the likeliest exits again, where the author's limits reach further
    /// than their last search. Those exits decide the values of the main lines.
    pub fn deepen(&self, book: &mut Book) -> usize {
        let before = book.len();
        let is_shallow = |exit: &Exit| exit.choice.depth() < self.reach(exit.board);
        let boards = self.choose(book, 1000, |exit| is_shallow(exit).then_some(exit.board));
        self.extend(book, &boards, |_, _| true, |_| {});
        // A search that a clock or a signal has cut short does not count.
        let is_deep = |&&board: &&Board| {
            let mut exits = book.moves(board).into_iter().filter(|choice| choice.leaves_book());
            exits.all(|exit| exit.depth() >= self.reach(board))
        };
        book.len() - before + boards.iter().filter(is_deep).count()
    }

    /// The depth that a search of this board will leave in the book.
    fn reach(&self, board: Board) -> u32 {
        let empties = board.empties().count();
        match self.limits.depth() {
            _ if self.limits.solves(empties) => empties,
            Some(depth) if empties > self.limits.selective_from() => depth,
            _ => empties - 1,
        }
    }

    /// The boards to search in a round, about one for so many exits. A larger round keeps more
    /// threads busy, but acts on older values.
    fn choose(
        &self,
        book: &mut Book,
        one_in: usize,
        board_for: impl Fn(&Exit) -> Option<Board>,
    ) -> Vec<Board> {
        let Focus { starts, paths, move_cost } = &self.focus;
        self.add_missing(book, paths.iter().copied(), |_| {});
        let exits = exits::likeliest(book, starts, *move_cost);
        distinct(exits.iter().filter_map(board_for)).take(8 + exits.len() / one_in).collect()
    }
}

fn distinct(boards: impl Iterator<Item = Board>) -> impl Iterator<Item = Board> {
    let mut seen = HashSet::new();
    boards.filter(move |&board| seen.insert(board))
}
