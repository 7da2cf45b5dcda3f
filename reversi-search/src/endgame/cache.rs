//! One thread's table for small endgames. It fits the CPU's own cache, so a probe is quick.

use reversi_core::{Board, Square};

use crate::table::hash;

/// Each number of empty squares has its own shelf, or the many small results would evict the few large ones.
const SHELVES: usize = 8;
const SHELF_BITS: u32 = 10;

pub(crate) struct Cache(Box<[(Board, Known); SHELVES << SHELF_BITS]>);

/// Proved bounds, which never go stale.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(super) struct Known {
    pub(super) lower: i8,
    pub(super) upper: i8,
    pub(super) best: Option<Square>,
}

const NOTHING: Known = Known { lower: -64, upper: 64, best: None };

impl Cache {
    pub(crate) fn new() -> Cache {
        let slots = vec![(Board::START, NOTHING); SHELVES << SHELF_BITS];
        Cache(slots.try_into().expect("the lengths are equal"))
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill((Board::START, NOTHING));
    }

    #[inline(always)]
    pub(super) fn probe(&self, board: Board, empties: u32) -> Known {
        let (stored, known) = self.0[index(board, empties)];
        if stored == board { known } else { NOTHING }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, board: Board, empties: u32, known: Known) {
        self.0[index(board, empties)] = (board, known);
    }
}

#[inline(always)]
fn index(board: Board, empties: u32) -> usize {
    (empties as usize % SHELVES) << SHELF_BITS | (hash(board) >> (64 - SHELF_BITS)) as usize
}
