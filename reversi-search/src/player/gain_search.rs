//! A principal variation search for the balance of flips.
//!
//! The [`Searcher`](crate::Searcher) cannot stand in for it: that scores boards,
//! whereas passes and a bonus for the last square make gain a score of lines.

use arrayvec::ArrayVec;
use reversi_core::{
    Bitboard, Board, Square,
    simd::{Job, Kernel},
};

use crate::Cancel;

pub(super) const INFINITY: i32 = 1 << 20;
/// From this depth, a shallow search orders the moves.
const PROBE_FROM: u32 = 5;

/// Finds the first of `squares` that has the highest gain, unless it is cancelled.
pub(super) struct FirstBest<'a> {
    pub(super) board: Board,
    pub(super) squares: &'a [Square],
    pub(super) depth: u32,
    pub(super) bonuses: [i32; 64],
    pub(super) cancel: &'a Cancel,
}

struct Child {
    square: Square,
    board: Board,
    gain: i32,
    promise: i32,
}

impl Job for FirstBest<'_> {
    type Output = Option<Square>;

    fn run<K: Kernel>(self, kernel: K) -> Option<Square> {
        let rank = |square| self.squares.iter().position(|&listed| listed == square);
        let legal = self.squares.iter().copied().collect();
        let (mut best, mut best_square) = (-INFINITY, None);
        for child in &self.children(kernel, self.board, legal, self.depth) {
            let wins_ties = best_square.is_some_and(|other| rank(child.square) < rank(other));
            let alpha = best - i32::from(wins_ties);
            let value = self.value_of(kernel, child, self.depth, alpha, INFINITY);
            if value > alpha {
                (best, best_square) = (value, Some(child.square));
            }
        }
        best_square.filter(|_| !self.cancel.is_cancelled())
    }
}

impl FirstBest<'_> {
    /// The mover's gain, or a bound on it if that lies outside the window.
    fn search<K: Kernel>(&self, kernel: K, board: Board, depth: u32, alpha: i32, beta: i32) -> i32 {
        kernel.enter(
            #[inline(always)]
            || {
                let legal = kernel.legal_squares(board);
                if legal.is_empty() {
                    if kernel.legal_squares(board.swapped()).is_empty() {
                        return 0;
                    }
                    return -self.search(kernel, board.swapped(), depth, -beta, -alpha);
                }
                if depth == 1 {
                    return self.last_move(kernel, board, legal, beta);
                }
                if depth >= PROBE_FROM && self.cancel.is_cancelled() {
                    return 0;
                }

                let mut best = -INFINITY;
                for child in &self.children(kernel, board, legal, depth) {
                    best = best.max(self.value_of(kernel, child, depth, alpha.max(best), beta));
                    if best >= beta {
                        break;
                    }
                }
                best
            },
        )
    }

    /// The gain of one move. Once there is a score to beat, most moves only need refuting.
    #[inline(always)]
    fn value_of<K: Kernel>(
        &self,
        kernel: K,
        child: &Child,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let &Child { board, gain, .. } = child;
        if depth == 1 {
            return gain + self.bonuses[child.square.index()];
        }
        let within = |beta| gain - self.search(kernel, board, depth - 1, gain - beta, gain - alpha);
        if beta - alpha > 1 && alpha > -INFINITY / 2 {
            let bound = within(alpha + 1);
            if bound <= alpha || bound >= beta {
                return bound;
            }
        }
        within(beta)
    }

    #[inline(always)]
    fn last_move<K: Kernel>(&self, kernel: K, board: Board, legal: Bitboard, beta: i32) -> i32 {
        let mut best = -INFINITY;
        for square in legal {
            let flips = kernel.flips(board, square).count() as i32;
            best = best.max(flips + self.bonuses[square.index()]);
            if best >= beta {
                break;
            }
        }
        best
    }

    /// The moves, most promising first.
    #[inline(always)]
    fn children<K: Kernel>(
        &self,
        kernel: K,
        parent: Board,
        legal: Bitboard,
        depth: u32,
    ) -> ArrayVec<Child, 64> {
        let mut children = ArrayVec::<Child, 64>::new();
        for square in legal {
            let flips = kernel.flips(parent, square);
            let (board, gain) = (parent.play_unchecked(square, flips), flips.count() as i32);
            // A reply that the move allows counts as half a flip against it.
            let mut promise = 2 * gain;
            if depth > 2 {
                promise -= kernel.legal_squares(board).count() as i32;
            }
            if depth >= PROBE_FROM {
                // The probe ends on the same side's move as the search does.
                let probe = if depth >= 8 { 3 } else { 1 } + depth % 2;
                promise -= 2 * self.search(kernel, board, probe, -INFINITY, INFINITY);
            }
            children.push(Child { square, board, gain, promise });
        }
        children.sort_unstable_by_key(|child| -child.promise);
        children
    }
}
