//! What Edax's and Egaroucid's books have in common: whole discs, levels, and counts of lines.

use std::cmp::Reverse;

use reversi_core::{Board, Score, Square};
use rustc_hash::FxHashMap;

use super::decode_board;
use crate::book::{Book, Key, Node};

pub(super) const NO_MOVE: u8 = 65;

/// Both programs mark an unknown value with a number that is this far from zero, or further.
const UNKNOWN: u16 = 126;

/// A position of another program's book, in any of its images.
pub(super) struct Record {
    board: Board,
    value: Option<Score>,
    level: u8,
    exit: Option<(Square, Score)>,
}

/// The bytes hold something that no book can.
pub(super) struct Invalid;

impl Record {
    pub(super) fn new(board: [u8; 16], value: i16, level: u8) -> Result<Record, Invalid> {
        // These formats have no checksum, so a stretch of zeros must not pass for a position.
        let board = decode_board(board).filter(|board| board.empties().count() < 64);
        Ok(Record { board: board.ok_or(Invalid)?, value: known(value)?, level, exit: None })
    }

    /// Takes the move that the program calls the leaf.
    pub(super) fn add_leaf(&mut self, value: u8, square: u8) -> Result<(), Invalid> {
        let leaf = self.scored_move(value, square)?;
        self.exit = self.exit.into_iter().chain(leaf).max_by_key(|&(_, value)| value);
        Ok(())
    }

    /// A link tells nothing that the position after it does not, unless it ends the game.
    pub(super) fn add_link(&mut self, value: u8, square: u8) -> Result<(), Invalid> {
        let after = self.scored_move(value, square)?.and_then(|link| self.board.play(link.0).ok());
        if after.is_some_and(Board::is_over) { self.add_leaf(value, square) } else { Ok(()) }
    }

    /// There is none for a pass, for no move, or without a value.
    fn scored_move(&self, value: u8, square: u8) -> Result<Option<(Square, Score)>, Invalid> {
        match Square::from_index(square.into()).zip(known((value as i8).into())?) {
            Some((square, _)) if self.board.play(square).is_err() => Err(Invalid),
            scored => Ok(scored),
        }
    }

    /// There is none for a finished game, or without a value.
    pub(super) fn into_entry(self) -> Option<(Board, Node)> {
        let key = Key::of(self.board)?;
        // A level does not tell whether its search was selective, so no value counts as proved.
        let depth = self.level.min(self.board.empties().count() as u8 - 1);
        let exit = self.exit.map(|(square, value)| (square.transform(key.symmetry), value));
        Some((key.board, Node { value: key.orient(self.value?), exit, depth, games: 0 }))
    }
}

fn known(value: i16) -> Result<Option<Score>, Invalid> {
    match value.unsigned_abs() {
        ..=64 => Ok(Some(Score::from_fixed(value.into(), 1))),
        UNKNOWN..=128 => Ok(None),
        _ => Err(Invalid),
    }
}

/// The boards before and after a pass are one position to us. The entry that tells more stays.
pub(super) fn book_of(mut entries: Vec<(Board, Node)>) -> Book {
    entries.sort_unstable_by_key(|&(board, node)| (board, Reverse((node.exit, node.depth))));
    entries.dedup_by_key(|&mut (board, _)| board);
    Book { nodes: entries.into_iter().collect() }
}

pub(super) fn whole_discs(value: Score) -> i8 {
    value.discs().round() as i8
}

/// How many lines lead from each position to the end of the book. Both programs show this number.
pub(super) fn count_lines(book: &Book) -> FxHashMap<Board, u32> {
    let mut counts = FxHashMap::<Board, u32>::default();
    for board in book.boards_from_the_end() {
        let children = board.legal_moves().filter_map(|played| Book::key(board.play(played).ok()?));
        let lines = children.filter_map(|child| counts.get(&child).copied());
        counts.insert(board, lines.fold(0, u32::saturating_add).max(1));
    }
    counts
}
