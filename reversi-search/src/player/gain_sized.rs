//! The balance of flips on a board of any size, by alpha-beta without move ordering.

use std::ops::Range;

use reversi_core::{Rules, SquareSet, sized};

use super::Bonuses;
use crate::Cancel;

pub(super) struct PlainSearch<'a> {
    pub(super) bonuses: &'a Bonuses,
    pub(super) cancel: &'a Cancel,
}

impl PlainSearch<'_> {
    pub(super) fn first_best(
        &self,
        board: sized::Board,
        squares: impl IntoIterator<Item = sized::Square>,
        depth: u32,
        window: Range<i32>,
    ) -> (i32, Option<sized::Square>) {
        let mut best = (window.start, None);
        for square in squares {
            let flips = board.flips(square);
            let flipped = flips.count() as i32;
            let value = if depth == 1 {
                flipped + self.bonuses.at(board, square)
            } else {
                let after = board.play_unchecked(square, flips);
                flipped - self.gain(after, depth - 1, flipped - window.end..flipped - best.0)
            };
            if value > best.0 {
                best = (value, Some(square));
            }
            if best.0 >= window.end || self.cancel.is_cancelled() {
                break;
            }
        }
        best
    }

    fn gain(&self, board: sized::Board, depth: u32, window: Range<i32>) -> i32 {
        match board.legal_squares() {
            squares if !squares.is_empty() => self.first_best(board, squares, depth, window).0,
            _ if board.is_over() => 0,
            _ => -self.gain(board.swapped(), depth, -window.end..-window.start),
        }
    }
}
