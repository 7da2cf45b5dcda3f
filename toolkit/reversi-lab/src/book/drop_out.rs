//! Choosing where a book grows: first the lines that good players are likeliest to follow.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use reversi_core::{Board, Score};
use reversi_search::book::Book;

const PER_DISC: u16 = 100;

/// The boards just outside the book that are cheapest to reach from the start. A move costs
/// `move_cost` and the discs that it gives up, so the worse a line, the sooner it drops out.
pub(super) fn cheapest_exits(book: &Book, move_cost: Score, count: usize) -> Vec<Board> {
    let units = |score: Score| score.to_fixed(PER_DISC);
    let mut queue = BinaryHeap::from_iter(Book::key(Board::START).map(|start| Reverse((0, start))));
    let (mut seen, mut exits) = (HashSet::new(), Vec::new());
    while let Some(Reverse((cost, board))) = queue.pop().filter(|_| exits.len() < count) {
        if !seen.insert(board) {
            continue;
        }
        let Some(best) = book.value(board) else {
            exits.push(board);
            continue;
        };
        for choice in book.moves(board) {
            let is_solved = choice.leaves_book() && choice.depth() >= board.empties().count();
            let after = board.play(choice.square()).ok().and_then(Book::key).filter(|_| !is_solved);
            let cost = cost + units(move_cost) + units(best) - units(choice.value());
            queue.extend(after.map(|after| Reverse((cost, after))));
        }
    }
    exits
}
