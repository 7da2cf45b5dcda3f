mod batch;

use batch::Batches;

use crate::{
    Board,
    simd::{Job, Kernel, Simd},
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
            let mut batch = Batches::default();
            count(kernel, &mut batch, self.0, self.1) + batch.flush(kernel)
        }
    }

    simd.run(Perft(board, depth))
}

/// The leaves below a board, but for those that still wait in the batch.
fn count<K: Kernel>(kernel: K, batch: &mut Batches, board: Board, depth: u32) -> u64 {
    kernel.enter(
        #[inline(always)]
        || {
            let squares = kernel.legal_squares(board);
            if depth == 0 || (squares.is_empty() && board.is_over()) {
                return 1;
            }
            if squares.is_empty() {
                return count(kernel, batch, board.swapped(), depth - 1);
            }
            let mut leaves = 0;
            for square in squares {
                let child = board.play_unchecked(square, kernel.flips(board, square));
                leaves += match depth - 1 {
                    batch::DEPTH => batch.push(kernel, child),
                    depth => count(kernel, batch, child, depth),
                };
            }
            leaves
        },
    )
}
