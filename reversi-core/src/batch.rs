//! Many games in step, as reinforcement learning plays them.
//!
//! Each function works through a slice of boards with the CPU's vector code, and writes into
//! buffers that the caller keeps. Nothing is allocated.
//!
//! ```
//! use reversi_core::{Bitboard, Board, Move, batch};
//!
//! let (mut boards, mut legal) = ([Board::START; 16], [Bitboard::EMPTY; 16]);
//! let mut unfinished = batch::legal_squares(&boards, &mut legal)?;
//! while unfinished > 0 {
//!     let moves = legal.map(|squares| squares.first().map_or(Move::Pass, Move::Place));
//!     unfinished = batch::play(&mut boards, &moves, &mut legal)?;
//! }
//! assert!(boards.iter().all(|board| board.is_over()));
//! # Ok::<_, batch::BatchError>(())
//! ```

use crate::{
    Bitboard, Board, IllegalMove, Move,
    simd::{Job, Kernel, Simd},
};

/// The values that [`planes`] writes for each board.
pub const VALUES_PER_BOARD: usize = 3 * 64;

/// A batch that was refused. No board has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// A slice does not fit the number of boards.
    #[error("the boards need a slice of length {expected}, not {found}")]
    #[non_exhaustive]
    Length {
        /// The length that would fit.
        expected: usize,
        /// The slice's length.
        found: usize,
    },
    /// A move is illegal.
    #[error("board {index}: {cause}")]
    #[non_exhaustive]
    IllegalMove {
        /// The place of the first such move in the slice.
        index: usize,
        /// What is wrong with it.
        cause: IllegalMove,
    },
}

/// Writes each board's legal squares, and returns the number of games that are not over.
///
/// # Errors
///
/// If the slices differ in length.
pub fn legal_squares(boards: &[Board], legal: &mut [Bitboard]) -> Result<usize, BatchError> {
    struct LegalSquares<'a>(&'a [Board], &'a mut [Bitboard]);

    impl Job for LegalSquares<'_> {
        type Output = usize;

        #[inline(always)]
        fn run<K: Kernel>(self, kernel: K) -> usize {
            let mut unfinished = 0;
            for (&board, legal) in self.0.iter().zip(self.1) {
                *legal = kernel.legal_squares(board);
                let goes_on = legal.any() || kernel.legal_squares(board.swapped()).any();
                unfinished += usize::from(goes_on);
            }
            unfinished
        }
    }

    check_length(boards.len(), legal.len())?;
    Ok(Simd::detect().run(LegalSquares(boards, legal)))
}

/// Plays one move on each board, and then does as [`legal_squares`].
///
/// A board without a legal square takes a pass, even if its game is over. So boards that start
/// together always have the same colour to move. To start a game anew, assign to its board and
/// its legal squares.
///
/// # Errors
///
/// If the slices differ in length, or a move is illegal.
pub fn play(
    boards: &mut [Board],
    moves: &[Move],
    legal: &mut [Bitboard],
) -> Result<usize, BatchError> {
    struct Play<'a>(&'a mut [Board], &'a [Move]);

    impl Job for Play<'_> {
        type Output = Result<(), BatchError>;

        #[inline(always)]
        fn run<K: Kernel>(self, kernel: K) -> Result<(), BatchError> {
            let Play(boards, moves) = self;
            for (index, (&board, &played)) in boards.iter().zip(moves).enumerate() {
                let legal = kernel.legal_squares(board);
                if !played.square().map_or(legal.is_empty(), |square| legal.contains(square))
                    && let Err(cause) = board.play(played)
                {
                    return Err(BatchError::IllegalMove { index, cause });
                }
            }
            for (board, &played) in boards.iter_mut().zip(moves) {
                *board = match played {
                    Move::Place(to) => board.play_unchecked(to, kernel.flips(*board, to)),
                    Move::Pass => board.swapped(),
                };
            }
            Ok(())
        }
    }

    check_length(boards.len(), moves.len())?;
    check_length(boards.len(), legal.len())?;
    Simd::detect().run(Play(boards, moves))?;
    legal_squares(boards, legal)
}

/// Writes a network's input in the shape `[boards, 3, 8, 8]`: for each board the mover's discs,
/// the opponent's and the legal squares, row by row from a1. `T` may be `f32`, `u8` or `bool`.
///
/// # Errors
///
/// Unless there are [`VALUES_PER_BOARD`] values for each board.
pub fn planes<T: From<bool>>(boards: &[Board], values: &mut [T]) -> Result<(), BatchError> {
    check_length(boards.len().saturating_mul(VALUES_PER_BOARD), values.len())?;
    let sets = boards.iter().flat_map(|b| [b.mover(), b.opponent(), b.legal_squares()]);
    for (set, plane) in sets.zip(values.as_chunks_mut::<64>().0) {
        *plane = core::array::from_fn(|index| T::from(set.0 >> index & 1 == 1));
    }
    Ok(())
}

fn check_length(expected: usize, found: usize) -> Result<(), BatchError> {
    if expected == found { Ok(()) } else { Err(BatchError::Length { expected, found }) }
}
