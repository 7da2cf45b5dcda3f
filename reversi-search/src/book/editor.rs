//! Checking and changing a book position by position, for a builder such as that of `reversi-lab`.
//!
//! A program that only plays from a book needs none of this.

use std::{collections::btree_map::Entry, mem, ops::Deref};

use reversi_core::{Bitboard, Board, Color, Evaluator, Position, Score, Square, Symmetry};
use rustc_hash::FxHashSet;

use super::{Book, Node};
use crate::{Limits, Searcher};

/// What a search found for a book. See [`Book::examine`].
#[derive(Clone, Debug)]
pub struct Finding {
    board: Board,
    exit: Option<(Square, Score)>,
    depth: u8,
}

/// Changes a book, and backs its values up when it is dropped. Until then they may be out of date.
///
/// A new position can be the exit of an older one, which then needs another search: see [`Editor::outdated`].
#[derive(Debug)]
pub struct Editor<'a> {
    book: &'a mut Book,
    affected: Affected,
}

/// The positions that a change may have reached, so that a small change to a large book is quick.
///
/// A book has no links back to a position's parents. But a parent has the same empty squares and one
/// more, and few other positions do.
#[derive(Debug)]
enum Affected {
    All,
    Outlines(FxHashSet<Bitboard>),
}

impl Affected {
    fn add_with_parents(&mut self, board: Board) {
        if let Affected::Outlines(outlines) = self {
            let empties = board.empties();
            let earlier = (!empties).into_iter().map(|square| empties | Bitboard::from(square));
            outlines.extend(earlier.chain([empties]).map(outline));
        }
    }

    fn contains(&self, board: Board) -> bool {
        match self {
            Affected::All => true,
            Affected::Outlines(outlines) => outlines.contains(&outline(board.empties())),
        }
    }
}

/// The same for all eight images of these squares.
fn outline(squares: Bitboard) -> Bitboard {
    Symmetry::ALL.into_iter().map(|symmetry| squares.transform(symmetry)).fold(squares, Ord::min)
}

/// A position that breaks one of a book's rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", Position::new(*board, Color::Black))]
pub struct Fault {
    board: Board,
    cause: &'static str,
}

impl Book {
    /// Searches a board for its best move that is not in the book. A finished game gives nothing.
    ///
    /// The finding depends on the book, the evaluator and the limits, but not on earlier searches.
    pub fn examine<E: Evaluator>(
        &self,
        board: Board,
        searcher: &mut Searcher<E>,
        limits: &Limits,
    ) -> Option<Finding> {
        let board = Book::key(board)?;
        if self.links(board).count() == board.legal_squares().count() as usize {
            // With every move in the book there is nothing to search, and the children tell the depth.
            let depth = self.links(board).map(|link| link.depth).min().unwrap_or(0);
            return Some(Finding {
                board,
                exit: None,
                depth: depth.min(board.empties().count()) as u8,
            });
        }
        let known = self.links(board).map(|link| link.square);
        let limits = limits.clone().with_excluded(known).with_top_moves(1).without_misjudgment();
        searcher.clear();
        let report = searcher.search(board, &limits);
        let exit = report.best_move().and_then(|best| Some((best.square()?, report.score())));
        // A depth that reaches the end marks a position as solved, which a selective search must not.
        let deepest = board.empties().count() - u32::from(!report.is_exact());
        Some(Finding { board, exit, depth: report.depth().min(deepest) as u8 })
    }

    /// Starts changing the book.
    pub fn edit(&mut self) -> Editor<'_> {
        Editor { book: self, affected: Affected::Outlines(FxHashSet::default()) }
    }

    /// Every position that lacks its best move out of the book, or whose value is not that of its best move.
    pub fn check(&self) -> Vec<Fault> {
        let fault = |board| {
            let node = &self.nodes[&board];
            let cause = if self.is_outdated(board, node) {
                "its best move out of the book is unknown"
            } else if self.best_value(board) != Some(node.value) {
                "its value is not that of its best move"
            } else {
                return None;
            };
            Some(Fault { board, cause })
        };
        self.nodes.keys().copied().filter_map(fault).collect()
    }

    fn is_outdated(&self, board: Board, node: &Node) -> bool {
        let leaves = |square| self.link(board, square).is_none();
        !node.exit.is_some_and(|(square, _)| leaves(square))
            && board.legal_squares().into_iter().any(leaves)
    }

    fn best_value(&self, board: Board) -> Option<Score> {
        self.moves(board).first().map(|best| best.value)
    }
}

impl Editor<'_> {
    /// The positions that the changes have left without their best move out of the book.
    pub fn outdated(&self) -> Vec<Board> {
        let affected = self.nodes.iter().filter(|&(&board, _)| self.affected.contains(board));
        let outdated = affected.filter(|&(&board, node)| self.is_outdated(board, node));
        outdated.map(|(&board, _)| board).collect()
    }

    /// Adds a position, or replaces what an earlier search found for it.
    pub fn insert(&mut self, Finding { board, exit, depth }: Finding) {
        let blank = Node { value: Score::ZERO, exit, depth, games: 0 };
        let node = self.book.nodes.entry(board).or_insert(blank);
        (node.exit, node.depth) = (exit, depth);
        self.affected.add_with_parents(board);
    }

    /// Counts so many more games that reached a board, if it is in the book.
    pub fn count_games(&mut self, board: Board, games: u32) {
        if let Some(node) = Book::key(board).and_then(|key| self.book.nodes.get_mut(&key)) {
            node.games = node.games.saturating_add(games);
        }
    }

    /// Adds another book's positions and game counts. Of two searches of a position the deeper
    /// stays, unless it is outdated and the other is not.
    pub fn merge(&mut self, other: &Book) {
        self.affected = Affected::All;
        let mut shared = Vec::new();
        for (&board, &theirs) in &other.nodes {
            match self.book.nodes.entry(board) {
                Entry::Occupied(ours) => shared.push((board, *ours.get(), theirs)),
                Entry::Vacant(place) => _ = place.insert(theirs),
            }
        }
        for (board, ours, theirs) in shared {
            let worth = |node: &Node| (!self.is_outdated(board, node), node.depth);
            let better = if worth(&theirs) > worth(&ours) { theirs } else { ours };
            let games = ours.games.saturating_add(theirs.games);
            self.book.nodes.insert(board, Node { games, ..better });
        }
    }
}

impl Deref for Editor<'_> {
    type Target = Book;

    fn deref(&self) -> &Book {
        self.book
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        for board in self.boards_from_the_end() {
            let value = self.affected.contains(board).then(|| self.best_value(board)).flatten();
            if let (Some(value), Some(node)) = (value, self.book.nodes.get_mut(&board))
                && mem::replace(&mut node.value, value) != value
            {
                self.affected.add_with_parents(board);
            }
        }
    }
}
