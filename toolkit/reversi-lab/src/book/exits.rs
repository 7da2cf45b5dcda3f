//! Choosing where a book is worked on: first where games are likeliest to leave it.

use std::{cmp::Reverse, collections::BTreeMap};

use reversi_core::{Board, Score};
use reversi_search::book::{Book, BookMove};

/// With many games on record, people's choices count for this much, and the values for the rest.
const WEIGHT_OF_GAMES: f64 = 0.5;
/// So many games count half as much as that.
const FEW_GAMES: f64 = 10.0;

/// A move that leads out of a book.
pub(super) struct Exit {
    pub(super) board: Board,
    pub(super) choice: BookMove,
}

impl Exit {
    /// The best move of a board, if it leaves the book.
    pub(super) fn best_of(book: &Book, board: Board) -> Option<Exit> {
        Some(Exit { board, choice: book.best_move(board).filter(BookMove::leaves_book)? })
    }

    /// The position that it leads to, unless its search saw the end of the game already.
    pub(super) fn unsettled_result(&self) -> Option<Board> {
        let is_open = self.choice.depth() + 1 < self.board.empties().count();
        self.board.play(self.choice.square()).ok().and_then(Book::key).filter(|_| is_open)
    }
}

/// The exits below some positions, the likeliest first.
///
/// A game takes each move with some chance, and the chances of all lines to a position add up.
/// So forced lines run deep, and bad ones end early.
pub(super) fn likeliest(book: &Book, starts: &[Board], move_cost: Score) -> Vec<Exit> {
    // A position comes after all of its parents.
    let place = |board: Board| (Reverse(board.empties().count()), board);
    let mut reached = BTreeMap::from_iter(starts.iter().map(|&start| (place(start), 1.0)));
    let (mut exits, goes_on) = (Vec::new(), (-move_cost.discs()).exp());
    while let Some(((_, board), chance)) = reached.pop_first() {
        let moves = book.moves(board);
        for (share, choice) in shares(&moves).into_iter().zip(moves) {
            let chance = chance * share * goes_on;
            if choice.leaves_book() {
                exits.push((chance, Exit { board, choice }));
            } else if let Some(child) = board.play(choice.square()).ok().and_then(Book::key) {
                *reached.entry(place(child)).or_default() += chance;
            }
        }
    }
    exits.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    exits.into_iter().map(|(_, exit)| exit).collect()
}

/// The chance of each move. It falls by a factor of e for each disc, which is about how the chance
/// falls that a deeper search would prefer the move.
fn shares(moves: &[BookMove]) -> Vec<f64> {
    let merit = |choice: &BookMove| choice.value().discs().exp();
    let games = |choice: &BookMove| f64::from(choice.games().unwrap_or(0));
    let (all_merit, all_games): (f64, f64) =
        (moves.iter().map(merit).sum(), moves.iter().map(games).sum());
    let weight_of_game = WEIGHT_OF_GAMES / (all_games + FEW_GAMES);
    let weight_of_merit = (1.0 - weight_of_game * all_games) / all_merit;
    let share = |choice| weight_of_merit * merit(choice) + weight_of_game * games(choice);
    moves.iter().map(share).collect()
}
