//! Handing out a few moves, the cheapest first.

use arrayvec::ArrayVec;

const CAPACITY: usize = 16;
const TAKEN: u16 = u16::MAX;

/// The first move usually settles a node, so sorting all of them would be wasted.
pub(super) struct MoveQueue<T> {
    moves: ArrayVec<T, CAPACITY>,
    /// A move's cost above its index. They fill one vector, so finding the least takes no branch.
    keys: [u16; CAPACITY],
    /// The least key, or `None` if it has yet to be found.
    least: Option<u16>,
}

impl<T: Copy> MoveQueue<T> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        MoveQueue { moves: ArrayVec::new(), keys: [TAKEN; CAPACITY], least: Some(TAKEN) }
    }

    /// The cost must be below 4095.
    #[inline(always)]
    pub(super) fn push(&mut self, cost: u32, item: T) {
        let key = (cost as usize * CAPACITY + self.moves.len()) as u16;
        self.keys[self.moves.len()] = key;
        self.least = self.least.map(|least| least.min(key));
        self.moves.push(item);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<T> {
        let key = match self.least.take() {
            Some(key) => key,
            None => self.keys.iter().copied().fold(TAKEN, u16::min),
        };
        let index = usize::from(key) % CAPACITY;
        self.keys[index] = TAKEN;
        self.moves.get(index).copied().filter(|_| key != TAKEN)
    }
}
