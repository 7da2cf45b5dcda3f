//! The last empty squares, where a solve spends most of its time.
//!
//! The fewer the empty squares, the less it pays to choose moves with care, so
//! there are four tiers: [`sorted`], [`parity`], [`last_four`] and [`last_two`].
//! None asks the evaluator or shares anything with other threads.
//!
//! Scores here are whole discs. Every search has an even `alpha`, asks whether
//! the board is worth more, and answers with a fail-soft bound.

mod area;
mod cache;
mod last_four;
mod last_two;
mod parity;
mod proof_size;
mod queue;
mod sorted;
mod stability;

pub(crate) use area::{Area, Inset, Standard};
pub(crate) use cache::Cache;
pub(crate) use parity::{holes, odd_quadrants};
pub(crate) use proof_size::ProofSize;
pub(crate) use queue::{MoveQueue, Slots};
use reversi_core::{
    Bitboard, Board, Square,
    simd::{Job, Kernel, Simd},
};
pub(crate) use stability::stability_cutoff;

/// Above this, results are worth sharing between threads and keeping for long.
pub(crate) const MAX_EMPTIES: u32 = 12;

/// This is below every score.
pub(crate) const NO_SCORE: i32 = -66;

/// A fail-soft bound for a standard board, and the nodes that it took.
///
/// This is not generic, so that the endgame is compiled once, and not again for each evaluator.
#[inline(never)]
pub(crate) fn solve(simd: Simd, cache: &mut Cache, board: Board, alpha: i32) -> (i32, u64) {
    struct Solve<'a>(&'a mut Cache, Board, i32);

    impl Job for Solve<'_> {
        type Output = (i32, u64);

        #[inline(always)]
        fn run<K: Kernel>(self, kernel: K) -> (i32, u64) {
            let Solve(cache, board, alpha) = self;
            let mut endgame = Endgame::new(kernel, Standard, cache);
            (endgame.solve(board, alpha), endgame.nodes)
        }
    }

    simd.run(Solve(cache, board, alpha))
}

pub(crate) struct Endgame<'a, K, A = Standard> {
    kernel: K,
    area: A,
    cache: &'a mut Cache,
    pub(crate) nodes: u64,
}

impl<'a, K: Kernel, A: Area> Endgame<'a, K, A> {
    pub(crate) fn new(kernel: K, area: A, cache: &'a mut Cache) -> Self {
        Endgame { kernel, area, cache, nodes: 0 }
    }

    pub(crate) fn solve(&mut self, board: Board, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                let (empties, squares) = (self.area.empties(board), self.legal_squares(board));
                match empties.count() {
                    0 => self.area.final_score(board),
                    1 => self.one_empty(board, lowest(empties)),
                    2 => self.two_empties(board, empties),
                    _ => self.in_its_tier(board, squares, odd_quadrants(empties), alpha),
                }
            },
        )
    }

    #[inline(always)]
    pub(crate) fn legal_squares(&self, board: Board) -> Bitboard {
        self.kernel.legal_squares(board) & self.area.squares()
    }

    #[inline(always)]
    fn stability_cutoff(&self, board: Board, empties: u32, alpha: i32) -> Option<i32> {
        if A::IS_STANDARD { stability_cutoff(self.kernel, board, empties, alpha) } else { None }
    }

    /// Goes on from a board whose mover has no square, with at least three empty ones.
    #[inline(always)]
    fn pass_or_finish(&mut self, board: Board, odd: Bitboard, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || match self.legal_squares(board.swapped()) {
                Bitboard::EMPTY => self.area.final_score(board),
                squares => -self.in_its_tier(board.swapped(), squares, odd, reply_alpha(alpha)),
            },
        )
    }

    #[inline(always)]
    fn in_its_tier(&mut self, board: Board, squares: Bitboard, odd: Bitboard, alpha: i32) -> i32 {
        match self.area.empties(board).count() {
            3 => self.few_empties::<3>(board, self.area.empties(board), alpha),
            4 => self.few_empties::<4>(board, self.area.empties(board), alpha),
            parity::EMPTIES => self.by_parity(board, squares, odd, alpha),
            empties => match self.cache.probe(board, empties, alpha) {
                Some(bound) => bound,
                None => self.sorted(board, squares, odd, alpha),
            },
        }
    }
}

/// The mover gets more than `alpha` unless the opponent gets more than this.
#[inline(always)]
pub(crate) const fn reply_alpha(alpha: i32) -> i32 {
    -alpha - 2
}

/// The first square of a set that is known to have one, without a branch to check that.
#[inline(always)]
pub(crate) fn lowest(squares: Bitboard) -> Square {
    Square::from_index(squares.0.trailing_zeros() as usize % 64).unwrap_or(Square::A1)
}
