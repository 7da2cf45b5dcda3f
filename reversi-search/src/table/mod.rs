//! The transposition table, which all threads share without locks.
//!
//! The key is the whole board: with a hash for a key, exact answers would only be likely.

mod entry;
pub(crate) mod memory;

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

pub(crate) use entry::{Draft, Entry, FailSoft};
use reversi_core::Board;

pub(crate) struct Table {
    buckets: Box<[Bucket]>,
    /// Counts searches. Entries from earlier ones still answer, but are replaced first.
    generation: u32,
    /// Entries from before this generation count as absent, which makes clearing free.
    first_valid: u32,
}

/// A bucket fills one cache line.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Bucket([Slot; 2]);

#[derive(Default)]
struct Slot {
    /// The generation in the high half. The low half counts writes and is odd
    /// during one, so a reader can tell that it saw a mixture of two.
    stamp: AtomicU64,
    mover: AtomicU64,
    opponent: AtomicU64,
    entry: AtomicU64,
}

/// Mixes a board into 64 bits, of which the highest are the best.
#[inline(always)]
pub(crate) fn hash(board: Board) -> u64 {
    let mover = board.mover().0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mover.rotate_left(32) ^ board.opponent().0).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Table {
    pub(crate) fn new(megabytes: usize) -> Option<Table> {
        let buckets = megabytes.checked_mul((1 << 20) / size_of::<Bucket>())?.max(1);
        Some(Table { buckets: memory::allocate(buckets)?, generation: 0, first_valid: 1 })
    }

    pub(crate) fn begin_search(&mut self) {
        if self.generation == u32::MAX - 1 {
            self.buckets.fill_with(Bucket::default);
            (self.generation, self.first_valid) = (0, 1);
        }
        self.generation += 1;
    }

    pub(crate) fn clear(&mut self) {
        self.first_valid = self.generation + 1;
    }

    #[inline(always)]
    pub(crate) fn bucket(&self, board: Board) -> &Bucket {
        let index = (u128::from(hash(board)) * self.buckets.len() as u128) >> 64;
        &self.buckets[index as usize]
    }

    #[inline(always)]
    pub(crate) fn probe(&self, board: Board) -> Option<Entry> {
        let [first, second] = &self.bucket(board).0;
        self.read(first, board).or_else(|| self.read(second, board))
    }

    #[inline(always)]
    fn read(&self, slot: &Slot, board: Board) -> Option<Entry> {
        let stamp = slot.stamp.load(Acquire);
        if !self.holds(slot, stamp, board) {
            return None;
        }
        let entry = slot.entry.load(Relaxed);
        fence(Acquire);
        (stamp & 1 == 0 && slot.stamp.load(Relaxed) == stamp).then(|| Entry::unpack(entry))
    }

    /// Gives up if another thread is writing the same slot.
    #[inline(always)]
    pub(crate) fn store(&self, board: Board, mut entry: Entry) {
        let [first, second] = &self.bucket(board).0;
        let slot =
            if self.worth(first, board) <= self.worth(second, board) { first } else { second };

        let stamp = slot.stamp.load(Relaxed) & !1;
        if slot.stamp.compare_exchange(stamp, stamp | 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        if self.holds(slot, stamp, board) {
            entry = entry.merged_with(Entry::unpack(slot.entry.load(Relaxed)));
        }
        slot.mover.store(board.mover().0, Relaxed);
        slot.opponent.store(board.opponent().0, Relaxed);
        slot.entry.store(entry.pack(), Relaxed);
        let writes = (stamp as u32).wrapping_add(2);
        slot.stamp.store(u64::from(self.generation) << 32 | u64::from(writes), Release);
    }

    #[inline(always)]
    fn holds(&self, slot: &Slot, stamp: u64, board: Board) -> bool {
        slot.mover.load(Relaxed) == board.mover().0
            && slot.opponent.load(Relaxed) == board.opponent().0
            && (stamp >> 32) as u32 >= self.first_valid
    }

    /// What is lost by writing this board into a slot: newer and deeper entries are worth more.
    #[inline(always)]
    fn worth(&self, slot: &Slot, board: Board) -> u64 {
        let stamp = slot.stamp.load(Relaxed);
        let generation = stamp >> 32;
        if self.holds(slot, stamp, board) {
            0
        } else if generation < self.first_valid.into() {
            1
        } else {
            generation << 8 | u64::from(Entry::unpack(slot.entry.load(Relaxed)).depth())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use reversi_core::Bitboard;

    use super::*;
    use crate::Selectivity;

    const DRAFT: Draft = Draft { depth: 10, selectivity: Selectivity::OFF };

    #[test]
    fn a_selective_bound_never_answers_a_full_width_search() {
        let mut table = Table::new(0).unwrap();
        table.begin_search();
        let selective = Draft { selectivity: Selectivity::MAX, ..DRAFT };
        table.store(
            Board::START,
            Entry::new(selective, 0, FailSoft { score: 200, pruned: true }, None),
        );
        table.store(Board::START, Entry::new(DRAFT, 600, FailSoft::proved(400), None));

        let entry = table.probe(Board::START).unwrap();
        assert!(entry.cutoff(DRAFT, 0).is_none());
        assert!(entry.cutoff(selective, 0).unwrap().pruned);
        assert_eq!(entry.cutoff(DRAFT, 400).unwrap().score, 400);
        assert!(entry.cutoff(Draft { depth: 11, ..DRAFT }, 400).is_none());

        table.clear();
        assert_eq!(table.probe(Board::START), None);
    }

    #[test]
    fn racing_threads_never_read_a_mixture() {
        let mut table = Table::new(0).unwrap();
        table.begin_search();
        let board = |n: u64| Board::new(Bitboard(n), Bitboard(n << 32)).unwrap();
        let entry = |n: u64| Entry::new(DRAFT, 0, FailSoft::proved(n as i32), None);
        thread::scope(|scope| {
            for writer in 1..=4 {
                let table = &table;
                scope.spawn(move || {
                    // A thread that the others keep out of the table has tested nothing, so it goes on.
                    let (mut hits, mut rounds) = (0, 0..100_000_000);
                    while hits < 20_000 {
                        let sought = rounds.next().expect("too few reads hit") % 4 + 1;
                        table.store(board(writer), entry(writer));
                        if let Some(found) = table.probe(board(sought)) {
                            assert_eq!(found, entry(sought));
                            hits += 1;
                        }
                    }
                });
            }
        });
    }
}
