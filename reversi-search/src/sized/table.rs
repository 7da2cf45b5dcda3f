//! A transposition table whose keys are whole boards of any size.

use std::hash::BuildHasher;

use reversi_core::sized::{Board, Move};
use rustc_hash::FxBuildHasher;

use crate::table::memory;

pub(super) struct SizedTable {
    /// The first slot of each pair keeps the deeper entry, and the second the newer.
    pairs: Box<[[Option<Slot>; 2]]>,
    /// Slots from other generations count as empty, which makes clearing free.
    generation: u64,
}

#[derive(Clone, Copy)]
struct Slot {
    board: Board,
    generation: u64,
    entry: Entry,
}

/// Bounds on the value of a search to one depth.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) depth: u32,
    pub(super) lower: i32,
    pub(super) upper: i32,
    pub(super) best: Move,
}

pub(super) fn hash(board: Board) -> u64 {
    FxBuildHasher.hash_one(board).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl SizedTable {
    pub(super) fn new(megabytes: usize) -> Option<SizedTable> {
        let pairs = megabytes.checked_mul((1 << 20) / size_of::<[Option<Slot>; 2]>())?.max(1);
        Some(SizedTable { pairs: memory::allocate(pairs)?, generation: 0 })
    }

    pub(super) fn clear(&mut self) {
        self.generation += 1;
    }

    fn index(&self, board: Board) -> usize {
        ((u128::from(hash(board)) * self.pairs.len() as u128) >> 64) as usize
    }

    /// The board's entry at this depth, or else one that at least has a good move.
    pub(super) fn probe(&self, board: Board, depth: u32) -> Option<Entry> {
        let slots = self.pairs[self.index(board)].iter().flatten();
        let own = slots.filter(|slot| slot.board == board && slot.generation == self.generation);
        own.map(|slot| slot.entry).min_by_key(|entry| entry.depth != depth)
    }

    pub(super) fn store(&mut self, board: Board, entry: Entry) {
        let generation = self.generation;
        let pair = &mut self.pairs[self.index(board)];
        let is_deeper =
            |slot: Slot| slot.generation == generation && slot.entry.depth > entry.depth;
        pair[usize::from(pair[0].is_some_and(is_deeper))] = Some(Slot { board, generation, entry });
    }
}
