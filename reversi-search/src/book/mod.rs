//! An opening book: searched positions, whose values are backed up by minimax.
//!
//! Each position also holds the best move that leads out of the book. When a line turns out
//! badly, its value falls below that of such a move, and so the book does not lose the same game twice.
//!
//! This module reads a book, Edax's and Egaroucid's too, and plays from it.
//! `reversi-lab` builds, grows and saves books.
//!
//! ```
//! # #[cfg(feature = "bundled-book")] {
//! use reversi_core::{Game, Square};
//! use reversi_search::book::Book;
//!
//! let game: Game = "f5".parse()?;
//! let moves = Book::bundled().moves(game.board());
//! assert_eq!(moves.last().map(|worst| worst.square()), Some(Square::F4));
//! # }
//! # Ok::<_, reversi_core::ParseError>(())
//! ```

mod choice;
pub mod editor;
mod file;
mod lines;

use std::{cmp::Reverse, collections::BTreeMap, fmt};

pub use choice::BookPlayer;
pub use file::{BookError, Format, FormatError};
use reversi_core::{Bitboard, Board, Score, Square, Symmetry};

/// Positions with their values. The default book is empty.
///
/// The eight images of a board are one position, and so are all move orders that lead to it. A
/// board on which the mover must pass stands for the one after the pass.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    /// The keys are canonical boards, each with a legal square. A move is in the book if its result is.
    nodes: BTreeMap<Board, Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    /// The highest of the children's values and the exit's.
    value: Score,
    /// The best move that was not in the book at the last search, with its searched value.
    exit: Option<(Square, Score)>,
    depth: u8,
    games: u32,
}

/// What a book says of a move. Its value is not the result of any one search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookMove {
    square: Square,
    value: Score,
    depth: u32,
    games: u32,
    leaves_book: bool,
}

/// The entry that a board belongs to.
#[derive(Clone, Copy)]
struct Key {
    board: Board,
    symmetry: Symmetry,
    after_pass: bool,
}

impl Key {
    /// A finished game has none.
    fn of(board: Board) -> Option<Key> {
        let after_pass = board.legal_squares().is_empty();
        let (board, symmetry) = if after_pass { board.swapped() } else { board }.canonical();
        (!after_pass || board.legal_squares().any()).then_some(Key { board, symmetry, after_pass })
    }

    /// The entry's value for the mover on the original board.
    fn orient(self, value: Score) -> Score {
        if self.after_pass { -value } else { value }
    }
}

impl Book {
    /// The book that comes with the crate. Each call reads it anew, in some milliseconds.
    #[cfg(feature = "bundled-book")]
    pub fn bundled() -> Book {
        Book::read(&include_bytes!("../../data/openings.book")[..])
            .expect("the bundled file is valid")
    }

    /// The one board that stands for this one in every book, unless the game is over.
    pub fn key(board: Board) -> Option<Board> {
        Key::of(board).map(|key| key.board)
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// A board's backed-up value for the side to move, if it is in the book.
    pub fn value(&self, board: Board) -> Option<Score> {
        self.find(board).map(|(key, node)| key.orient(node.value))
    }

    /// The moves that stay in the book and the best one that leaves it, by falling value.
    /// There are none if the board is not in the book, or the mover must pass.
    pub fn moves(&self, board: Board) -> Vec<BookMove> {
        let Some((key, node)) = self.find(board).filter(|(key, _)| !key.after_pass) else {
            return Vec::new();
        };
        let exit = node.exit.map(|(square, value)| BookMove {
            square: square.transform(key.symmetry.inverse()),
            value,
            depth: node.depth.into(),
            games: 0,
            leaves_book: true,
        });
        let mut moves = Vec::from_iter(self.links(board));
        moves.extend(exit.filter(|exit| self.link(board, exit.square).is_none()));
        moves.sort_by_key(|choice| Reverse(choice.value));
        moves
    }

    /// The first of the [`moves`](Book::moves), unless the board's value is that of a better one.
    /// Another program's book can have a value without the move that earns it.
    pub fn best_move(&self, board: Board) -> Option<BookMove> {
        self.moves(board).into_iter().next().filter(|best| Some(best.value) >= self.value(board))
    }

    /// The legal squares that [`moves`](Book::moves) has no value for.
    pub fn other_squares(&self, board: Board) -> Bitboard {
        board.legal_squares() ^ Bitboard::from_iter(self.moves(board).iter().map(BookMove::square))
    }

    fn find(&self, board: Board) -> Option<(Key, &Node)> {
        let key = Key::of(board)?;
        Some((key, self.nodes.get(&key.board)?))
    }

    fn link(&self, board: Board, square: Square) -> Option<BookMove> {
        let (key, child) = self.find(board.play_unchecked(square, board.flips(square)))?;
        let (value, depth) = (-key.orient(child.value), u32::from(child.depth) + 1);
        Some(BookMove { square, value, depth, games: child.games, leaves_book: false })
    }

    fn links(&self, board: Board) -> impl Iterator<Item = BookMove> {
        board.legal_squares().into_iter().filter_map(move |square| self.link(board, square))
    }

    /// Every board after all of its children.
    fn boards_from_the_end(&self) -> Vec<Board> {
        let mut boards = Vec::from_iter(self.nodes.keys().copied());
        boards.sort_by_key(|board| board.empties().count());
        boards
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl BookMove {
    /// The square.
    pub fn square(&self) -> Square {
        self.square
    }

    /// Its value for the side that plays it.
    pub fn value(&self) -> Score {
        self.value
    }

    /// How many moves ahead it was searched, itself included. Lines in the book reach further.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many of the book's games reached the position after it, in any order of moves.
    ///
    /// It is `None` if the book has counted none. People may have played the move all the same, since
    /// a book counts only at the positions that it has when it is given the games.
    pub fn games(&self) -> Option<u32> {
        (self.games > 0).then_some(self.games)
    }

    /// Whether the position after it is not in the book.
    pub fn leaves_book(&self) -> bool {
        self.leaves_book
    }
}
