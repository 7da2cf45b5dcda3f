use crate::{
    Board,
    simd::{Job, Kernel, Simd, portable},
};

/// Counts the leaves of the game tree at a depth, to test and time move generation.
///
/// A pass uses a ply, and a finished game is one leaf at every greater depth.
///
/// ```
/// assert_eq!(reversi_core::perft(reversi_core::Board::START, 6), 8200);
/// ```
pub fn perft(board: Board, depth: u32) -> u64 {
    perft_with(Simd::detect(), board, depth)
}

/// [`perft`] on a chosen code path.
pub fn perft_with(simd: Simd, board: Board, depth: u32) -> u64 {
    struct Perft(Board, u32);

    impl Job for Perft {
        type Output = u64;

        fn run<K: Kernel>(self, kernel: K) -> u64 {
            let mut counter =
                Counter { leaves: 0, movers: [0; CAPACITY], opponents: [0; CAPACITY], waiting: 0 };
            counter.visit(kernel, self.0, self.1);
            counter.count_waiting(kernel);
            counter.leaves
        }
    }

    if depth == 0 { 1 } else { simd.run(Perft(board, depth)) }
}

const CAPACITY: usize = 512;

/// Queues the boards one ply above the leaves. Counting their moves in one
/// plain loop lets the compiler give each board a vector lane of its own.
struct Counter {
    leaves: u64,
    movers: [u64; CAPACITY],
    opponents: [u64; CAPACITY],
    waiting: usize,
}

impl Counter {
    fn visit<K: Kernel>(&mut self, kernel: K, board: Board, depth: u32) {
        kernel.enter(
            #[inline(always)]
            || match depth {
                1 => self.leaves += u64::from(kernel.legal_squares(board).count().max(1)),
                2 => self.queue_children(kernel, board),
                _ => self.visit_children(kernel, board, depth),
            },
        );
    }

    #[inline(always)]
    fn visit_children<K: Kernel>(&mut self, kernel: K, board: Board, depth: u32) {
        let squares = kernel.legal_squares(board);
        if squares.is_empty() {
            return self.pass(kernel, board, depth);
        }
        for square in squares {
            let child = board.play_unchecked(square, kernel.flips(board, square));
            if depth == 3 {
                self.queue_children(kernel, child)
            } else {
                self.visit(kernel, child, depth - 1)
            }
        }
    }

    #[inline(always)]
    fn queue_children<K: Kernel>(&mut self, kernel: K, board: Board) {
        if self.waiting >= CAPACITY - 64 {
            self.count_waiting(kernel);
        }
        let squares = kernel.legal_squares(board);
        if squares.is_empty() {
            return self.pass(kernel, board, 2);
        }
        let mut waiting = self.waiting;
        for square in squares {
            let child = board.play_unchecked(square, kernel.flips(board, square));
            self.movers[waiting] = child.mover().0;
            self.opponents[waiting] = child.opponent().0;
            waiting += 1;
        }
        self.waiting = waiting;
    }

    fn pass<K: Kernel>(&mut self, kernel: K, board: Board, depth: u32) {
        if board.is_over() {
            self.leaves += 1;
        } else {
            self.visit(kernel, board.swapped(), depth - 1);
        }
    }

    fn count_waiting<K: Kernel>(&mut self, kernel: K) {
        kernel.enter(
            #[inline(always)]
            || {
                let mut leaves = 0;
                for (&mover, &opponent) in
                    self.movers.iter().zip(&self.opponents).take(self.waiting)
                {
                    // Without a square there is still one leaf: a pass, or the finished game.
                    leaves +=
                        u64::from(portable::legal_squares(mover, opponent).count_ones()).max(1);
                }
                self.leaves += leaves;
                self.waiting = 0;
            },
        );
    }
}
