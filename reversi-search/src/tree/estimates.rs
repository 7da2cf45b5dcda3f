//! One thread's cache of the evaluator's estimates.
//!
//! A board is often estimated to rank it, again to prune it, and again in the next iteration.

use reversi_core::{Board, evaluator::Estimate};

use crate::{table, units};

/// The cache takes 256 KB, which leaves room for the evaluator's weights in the CPU's own cache.
const INDEX_BITS: u32 = 15;
/// An entry has the score in its lowest 16 bits, the volatility in the next 8, and then a key.
const KEY_SHIFT: u32 = 24;
/// This stands for a volatility of 1.
const USUAL: i32 = 32;

/// An [`Estimate`] in the search's own units.
#[derive(Clone, Copy)]
pub(super) struct StaticValue {
    pub(super) score: i32,
    volatility: i32,
}

impl StaticValue {
    #[inline(always)]
    pub(super) fn new(estimate: Estimate) -> StaticValue {
        let volatility = (estimate.volatility() * USUAL as f32) as i32;
        StaticValue { score: units::estimate(estimate.score()), volatility }
    }

    /// The deviation for this board, given the usual one.
    #[inline(always)]
    pub(super) fn scale(self, deviation: i32) -> i32 {
        deviation * self.volatility / USUAL
    }
}

/// The key is only a hash. One probe in 2^40 gets another board's estimate, which no proof rests on.
pub(crate) struct Estimates(Box<[u64; 1 << INDEX_BITS]>);

impl Estimates {
    pub(crate) fn new() -> Estimates {
        Estimates(vec![u64::MAX; 1 << INDEX_BITS].try_into().expect("the lengths are equal"))
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(u64::MAX);
    }

    #[inline(always)]
    pub(super) fn slot(&self, board: Board) -> &u64 {
        &self.0[locate(board).0]
    }

    #[inline(always)]
    pub(super) fn probe(&self, board: Board) -> Option<StaticValue> {
        let (index, key) = locate(board);
        let entry = self.0[index];
        let value =
            StaticValue { score: (entry as i16).into(), volatility: ((entry >> 16) as u8).into() };
        (entry >> KEY_SHIFT == key).then_some(value)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, board: Board, value: StaticValue) {
        let (index, key) = locate(board);
        self.0[index] =
            key << KEY_SHIFT | (value.volatility as u64) << 16 | u64::from(value.score as u16);
    }
}

/// The index and the key. The low bits of the hash are weak, so the high ones are folded onto them.
#[inline(always)]
fn locate(board: Board) -> (usize, u64) {
    let hash = table::hash(board);
    ((hash >> (64 - INDEX_BITS)) as usize, (hash ^ hash >> KEY_SHIFT) << KEY_SHIFT >> KEY_SHIFT)
}
