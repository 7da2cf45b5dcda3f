//! One thread's table for small endgames. It fits the CPU's own cache, so a probe is quick.

use reversi_core::Board;

use crate::table::hash;

/// Each number of empty squares has its own shelf, or the many small results would evict the few large ones.
const SHELVES: usize = 8;
const SHELF_BITS: u32 = 10;

pub(crate) struct Cache(Box<[(Board, Known); SHELVES << SHELF_BITS]>);

/// Proved bounds, which never go stale.
#[derive(Clone, Copy, Debug)]
struct Known {
    lower: i32,
    upper: i32,
}

const NOTHING: Known = Known { lower: -64, upper: 64 };

impl Cache {
    pub(crate) fn new() -> Cache {
        let slots = vec![(Board::START, NOTHING); SHELVES << SHELF_BITS];
        Cache(slots.try_into().expect("the lengths are equal"))
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill((Board::START, NOTHING));
    }

    /// A bound that tells whether the board is worth more than `alpha`.
    #[inline(always)]
    pub(super) fn probe(&self, board: Board, empties: u32, alpha: i32) -> Option<i32> {
        let (stored, Known { lower, upper }) = &self.0[index(board, empties)];
        if stored.mover() != board.mover() || stored.opponent() != board.opponent() {
            None
        } else if *lower > alpha {
            Some(*lower)
        } else {
            (*upper <= alpha).then_some(*upper)
        }
    }

    /// Keeps the bound that a search with this `alpha` gave.
    #[inline(always)]
    pub(super) fn store(&mut self, board: Board, empties: u32, alpha: i32, bound: i32) {
        let known = if bound > alpha {
            Known { lower: bound, ..NOTHING }
        } else {
            Known { upper: bound, ..NOTHING }
        };
        self.0[index(board, empties)] = (board, known);
    }
}

#[inline(always)]
fn index(board: Board, empties: u32) -> usize {
    (empties as usize % SHELVES) << SHELF_BITS | (hash(board) >> (64 - SHELF_BITS)) as usize
}
