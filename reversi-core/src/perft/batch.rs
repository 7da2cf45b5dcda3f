//! The last two plies of perft, for many boards at once.
//!
//! A search needs each answer before it can go on, so its kernels spread one
//! board over a vector. Perft does not, and can give each board a lane of its
//! own. The loops here have no branches, so that the compiler does just that.

use crate::{
    Board,
    simd::{
        Kernel,
        portable::{self, each_axis},
        rays::STEPS,
    },
};

pub(super) const DEPTH: u32 = 2;

const LANES: usize = 8;
/// The rare boards with more moves than this share the last batch.
const BATCHES: usize = 24;

type Lanes = [u64; LANES];

/// Boards that wait to be counted, grouped by their number of moves so that no lane stands idle.
#[derive(Default)]
pub(super) struct Batches([Batch; BATCHES]);

#[derive(Default)]
#[repr(align(64))]
struct Batch {
    movers: Lanes,
    opponents: Lanes,
    /// The legal squares, and none in an unused lane.
    squares: Lanes,
    len: usize,
}

impl Batches {
    /// Adds a board, and gives the leaves of a whole batch if that fills it.
    #[inline(always)]
    pub(super) fn push<K: Kernel>(&mut self, kernel: K, board: Board) -> u64 {
        let squares = kernel.legal_squares(board);
        if squares.is_empty() {
            // The replies to a pass, or else one leaf for the finished game.
            return kernel.legal_squares(board.swapped()).count().max(1).into();
        }
        let batch = &mut self.0[(squares.count() as usize).min(BATCHES) - 1];
        let lane = batch.len % LANES;
        (batch.movers[lane], batch.opponents[lane]) = (board.mover().0, board.opponent().0);
        (batch.squares[lane], batch.len) = (squares.0, lane + 1);
        if batch.len == LANES { batch.flush(kernel) } else { 0 }
    }

    pub(super) fn flush<K: Kernel>(&mut self, kernel: K) -> u64 {
        self.0.iter_mut().map(|batch| batch.flush(kernel)).sum()
    }
}

impl Batch {
    fn flush<K: Kernel>(&mut self, kernel: K) -> u64 {
        kernel.enter(
            #[inline(always)]
            || self.count_leaves(),
        )
    }

    #[inline(always)]
    fn count_leaves(&mut self) -> u64 {
        let (movers, opponents) = (self.movers, self.opponents);
        let mut untried = core::mem::take(&mut self.squares);
        self.len = 0;
        let paths = Paths::find(&movers, &opponents);

        let mut leaves = [0; LANES];
        while untried.iter().fold(0, |any, squares| any | squares) != 0 {
            for lane in 0..LANES {
                let disc = untried[lane] & untried[lane].wrapping_neg();
                untried[lane] ^= disc;
                let gained = paths.follow(lane, disc);
                let replies =
                    portable::legal_squares(opponents[lane] & !gained, movers[lane] | gained);
                leaves[lane] += u64::from(replies.count_ones()).max(1) * u64::from(disc != 0);
            }
        }
        leaves.iter().sum()
    }
}

/// By axis, the squares that a new disc flips through in a stride of one, two or four.
struct Paths {
    up: [[Lanes; 3]; 4],
    down: [[Lanes; 3]; 4],
}

impl Paths {
    #[inline(always)]
    fn find(movers: &Lanes, opponents: &Lanes) -> Paths {
        let mut paths = Paths { up: Default::default(), down: Default::default() };
        for lane in 0..LANES {
            each_axis!(axis in 0 1 2 3 => {
                // A new disc follows the mover's runs backwards.
                let (mut down, mut up) = portable::runs(movers[lane], opponents[lane], axis);
                for stride in 0..3 {
                    (paths.up[axis][stride][lane], paths.down[axis][stride][lane]) = (up, down);
                    up &= up << (STEPS[axis] << stride);
                    down &= down >> (STEPS[axis] << stride);
                }
            });
        }
        paths
    }

    /// A new disc and those that it flips.
    #[inline(always)]
    fn follow(&self, lane: usize, disc: u64) -> u64 {
        let mut gained = 0;
        each_axis!(axis in 0 1 2 3 => {
            let (mut up, mut down) = (disc, disc);
            for stride in 0..3 {
                up |= self.up[axis][stride][lane] & up << (STEPS[axis] << stride);
                down |= self.down[axis][stride][lane] & down >> (STEPS[axis] << stride);
            }
            gained |= up | down;
        });
        gained
    }
}
