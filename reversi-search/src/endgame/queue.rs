//! Handing out a few moves, the cheapest first.

use arrayvec::ArrayVec;

const TAKEN: u16 = u16::MAX;

/// The first move usually fails high, so sorting all of them would be wasted.
pub(crate) struct MoveQueue<T, const CAPACITY: usize> {
    moves: ArrayVec<T, CAPACITY>,
    /// A move's cost above its index. They fill a vector or two, so finding the least takes no branch.
    keys: [u16; CAPACITY],
    /// The least key, kept up while pushing so that the first move is at hand.
    least: u16,
}

impl<T: Copy, const CAPACITY: usize> MoveQueue<T, CAPACITY> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        MoveQueue { moves: ArrayVec::new(), keys: [TAKEN; CAPACITY], least: TAKEN }
    }

    /// The cost times the capacity must fit 16 bits. All pushes come before the first pop.
    #[inline(always)]
    pub(crate) fn push(&mut self, cost: u32, item: T) {
        let key = (cost as usize * CAPACITY + self.moves.len()) as u16;
        self.keys[self.moves.len()] = key;
        self.least = self.least.min(key);
        self.moves.push(item);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let key = match std::mem::replace(&mut self.least, TAKEN) {
            TAKEN => self.keys.iter().copied().fold(TAKEN, u16::min),
            key => key,
        };
        let index = usize::from(key) % CAPACITY;
        self.keys[index] = TAKEN;
        self.moves.get(index).copied().filter(|_| key != TAKEN)
    }
}
