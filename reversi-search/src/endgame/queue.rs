//! Handing out a few moves, the cheapest first.

use arrayvec::ArrayVec;
use reversi_core::{Bitboard, Square, simd::Siblings};

use super::{Area, ProofSize, lowest};

const TAKEN: u16 = u16::MAX;

/// A move, and the legal squares after it.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) square: Square,
    pub(super) flips: Bitboard,
    pub(super) replies: Bitboard,
}

/// The memory of a [`MoveQueue`]. It stands apart so that the rest of the queue can stay in registers.
pub(crate) struct Slots<T, const CAPACITY: usize> {
    moves: ArrayVec<T, CAPACITY>,
    /// A move's cost above its index. They fill a vector or two, so finding the least takes no branch.
    keys: [u16; CAPACITY],
}

impl<T, const CAPACITY: usize> Slots<T, CAPACITY> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Slots { moves: ArrayVec::new(), keys: [TAKEN; CAPACITY] }
    }
}

/// The first move usually fails high, so sorting all of them would be wasted.
pub(crate) struct MoveQueue<'a, T, const CAPACITY: usize> {
    slots: &'a mut Slots<T, CAPACITY>,
    /// The least key, kept up while pushing so that the first move is at hand.
    least: u16,
}

impl<'a, T, const CAPACITY: usize> MoveQueue<'a, T, CAPACITY> {
    #[inline(always)]
    pub(crate) fn new(slots: &'a mut Slots<T, CAPACITY>) -> Self {
        MoveQueue { slots, least: TAKEN }
    }

    /// The cost times the capacity must fit 16 bits. All pushes come before the first move is taken.
    #[inline(always)]
    pub(crate) fn push(&mut self, cost: u32, item: T) {
        let Slots { moves, keys } = self.slots;
        let index = moves.len();
        moves.push(item);
        keys[index] = (cost as usize * CAPACITY + index) as u16;
        self.least = self.least.min(keys[index]);
    }
}

impl<T: Copy, const CAPACITY: usize> Iterator for MoveQueue<'_, T, CAPACITY> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let Slots { moves, keys } = self.slots;
        let key = match std::mem::replace(&mut self.least, TAKEN) {
            TAKEN => keys.iter().copied().fold(TAKEN, u16::min),
            key => key,
        };
        if key == TAKEN {
            return None;
        }
        let index = usize::from(key) % CAPACITY;
        keys[index] = TAKEN;
        Some(moves[index])
    }
}

/// A [`MoveQueue`] of moves that lie in lanes. Its loops compile to a few vector instructions.
pub(super) struct LaneQueue<'a, A> {
    area: A,
    siblings: &'a Siblings,
    keys: [u16; 8],
}

impl<'a, A: Area> LaneQueue<'a, A> {
    #[inline(always)]
    pub(super) fn new(area: A, siblings: &'a Siblings, proof_size: &ProofSize<A>) -> Self {
        let mut keys = [TAKEN; 8];
        for (lane, key) in keys.iter_mut().enumerate() {
            let placed = siblings.placed[lane];
            let cost = proof_size.after(placed, siblings.replies[lane] & area.squares());
            *key = if placed.any() { (8 * cost as usize + lane) as u16 } else { TAKEN };
        }
        LaneQueue { area, siblings, keys }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, lane: usize) {
        self.keys[lane] = TAKEN;
    }
}

impl<A: Area> Iterator for LaneQueue<'_, A> {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        let key = self.keys.into_iter().fold(TAKEN, u16::min);
        let (lane, Siblings { placed, flips, replies, .. }) = (usize::from(key) % 8, self.siblings);
        self.remove(lane);
        let replies = replies[lane] & self.area.squares();
        (key != TAKEN).then(|| Child { square: lowest(placed[lane]), flips: flips[lane], replies })
    }
}
