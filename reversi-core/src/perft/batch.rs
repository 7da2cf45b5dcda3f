//! The last two plies of perft, for many boards at once.
//!
//! A search needs each answer before it can go on, so its kernels spread one
//! board over a vector. Perft does not, and can give each board a lane of its
//! own. The loops here have no branches, so that the compiler does just that.

use crate::{
    Board,
    simd::{
        Kernel,
        portable::{self, Runs},
    },
};

pub(super) const DEPTH: u32 = 2;

/// Boards that are close in the tree have about as many moves, so few lanes stand idle.
const LANES: usize = 8;

pub(super) struct Batch {
    boards: [Board; LANES],
    len: usize,
}

impl Batch {
    pub(super) fn new() -> Batch {
        Batch { boards: [Board::START; LANES], len: 0 }
    }

    /// Adds a board, and gives the leaves of the whole batch if that fills it.
    #[inline(always)]
    pub(super) fn push<K: Kernel>(&mut self, kernel: K, board: Board) -> u64 {
        self.boards[self.len] = board;
        self.len += 1;
        if self.len == LANES { self.flush(kernel) } else { 0 }
    }

    pub(super) fn flush<K: Kernel>(&mut self, kernel: K) -> u64 {
        let len = core::mem::take(&mut self.len);
        kernel.enter(
            #[inline(always)]
            || count_leaves(&self.boards, len),
        )
    }
}

#[inline(always)]
fn count_leaves(boards: &[Board; LANES], len: usize) -> u64 {
    let (mut movers, mut opponents, mut untried) = ([0; LANES], [0; LANES], [0; LANES]);
    let mut runs = [[0; LANES]; 8];
    for lane in 0..LANES {
        (movers[lane], opponents[lane]) = (boards[lane].mover().0, boards[lane].opponent().0);
        let found = Runs::find(movers[lane], opponents[lane]);
        untried[lane] = found.ends() & boards[lane].empties().0;
        for (all, run) in runs.iter_mut().zip(found.0) {
            all[lane] = run;
        }
    }
    untried[len..].fill(0);

    // Without a square there is still one leaf: a pass, or the finished game.
    let mut leaves = [0; LANES];
    for lane in (0..len).filter(|&lane| untried[lane] == 0) {
        leaves[lane] = u64::from(boards[lane].swapped().legal_squares().count().max(1));
    }
    while untried != [0; LANES] {
        for lane in 0..LANES {
            let disc = untried[lane] & untried[lane].wrapping_neg();
            untried[lane] ^= disc;
            let flips =
                Runs(core::array::from_fn(|direction| runs[direction][lane])).flipped_by(disc);
            let replies =
                portable::legal_squares(opponents[lane] ^ flips, movers[lane] | flips | disc);
            leaves[lane] += if disc == 0 { 0 } else { u64::from(replies.count_ones()).max(1) };
        }
    }
    leaves.iter().sum()
}
