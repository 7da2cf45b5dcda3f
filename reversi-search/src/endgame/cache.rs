//! One thread's table for small endgames. It fits the CPU's own cache, so a probe is quick.

use reversi_core::{Board, Square};

use crate::table::hash;

const INDEX_BITS: u32 = 13;

pub(crate) struct Cache(Box<[Slot; 1 << INDEX_BITS]>);

/// Proved bounds, which never go stale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    board: Board,
    pub(super) lower: i8,
    pub(super) upper: i8,
    pub(super) best: Option<Square>,
}

impl Slot {
    #[inline(always)]
    const fn unknown(board: Board) -> Slot {
        Slot { board, lower: -64, upper: 64, best: None }
    }
}

impl Cache {
    pub(crate) fn new() -> Cache {
        let slots = vec![Slot::unknown(Board::START); 1 << INDEX_BITS];
        Cache(slots.try_into().expect("the lengths are equal"))
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(Slot::unknown(Board::START));
    }

    #[inline(always)]
    pub(super) fn probe(&self, board: Board) -> Slot {
        let slot = self.0[index(board)];
        if slot.board == board { slot } else { Slot::unknown(board) }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, slot: Slot) {
        self.0[index(slot.board)] = slot;
    }
}

#[inline(always)]
fn index(board: Board) -> usize {
    (hash(board) >> (64 - INDEX_BITS)) as usize
}
