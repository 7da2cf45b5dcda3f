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
    Bitboard, Board, IllegalMove, Move, Position,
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
                unfinished += usize::from(legal.any() || can_reply(kernel, board));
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
                check_move(kernel, index, board, played)?;
            }
            for (board, &played) in boards.iter_mut().zip(moves) {
                *board = after(kernel, *board, played);
            }
            Ok(())
        }
    }

    check_length(boards.len(), moves.len())?;
    check_length(boards.len(), legal.len())?;
    Simd::detect().run(Play(boards, moves))?;
    legal_squares(boards, legal)
}

/// Plays one move in each position, and starts a game anew as soon as it is over.
///
/// `finished` gets the last position of each game that has ended, and `None` for the others.
///
/// ```
/// use reversi_core::{Color, Game, Move, Position, Square, batch};
///
/// let almost_won: Game = "d3c3b3d2e1d6d7e3".parse()?;
/// let (mut positions, mut finished) = ([almost_won.position()], [None]);
/// batch::step(&mut positions, &[Move::Place(Square::F4)], &mut finished)?;
///
/// let outcome = finished[0].and_then(Position::outcome);
/// assert_eq!(outcome.map(|outcome| outcome.reward(Color::Black)), Some(1.0));
/// assert_eq!(positions, [Position::START]);
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the slices differ in length, or a move is illegal.
pub fn step(
    positions: &mut [Position],
    moves: &[Move],
    finished: &mut [Option<Position>],
) -> Result<(), BatchError> {
    struct Step<'a>(&'a mut [Position], &'a [Move], &'a mut [Option<Position>]);

    impl Job for Step<'_> {
        type Output = Result<(), BatchError>;

        #[inline(always)]
        fn run<K: Kernel>(self, kernel: K) -> Result<(), BatchError> {
            let Step(positions, moves, finished) = self;
            for (index, (position, &played)) in positions.iter().zip(moves).enumerate() {
                check_move(kernel, index, position.board(), played)?;
            }
            for ((position, &played), finished) in positions.iter_mut().zip(moves).zip(finished) {
                let next = Position::new(after(kernel, position.board(), played), !position.turn());
                let goes_on =
                    kernel.legal_squares(next.board()).any() || can_reply(kernel, next.board());
                (*position, *finished) =
                    if goes_on { (next, None) } else { (Position::START, Some(next)) };
            }
            Ok(())
        }
    }

    check_length(positions.len(), moves.len())?;
    check_length(positions.len(), finished.len())?;
    Simd::detect().run(Step(positions, moves, finished))
}

/// Writes a network's input in the shape `[boards, 3, 8, 8]`: for each board the mover's discs,
/// the opponent's and the legal squares, row by row from a1. `T` may be `f32`, `u8` or `bool`.
///
/// # Errors
///
/// Unless there are [`VALUES_PER_BOARD`] values for each board.
pub fn planes<T: From<bool>>(boards: &[Board], values: &mut [T]) -> Result<(), BatchError> {
    struct Planes<'a, T>(&'a [Board], &'a mut [T]);

    impl<T: From<bool>> Job for Planes<'_, T> {
        type Output = ();

        #[inline(always)]
        fn run<K: Kernel>(self, kernel: K) {
            let planes = self.1.as_chunks_mut::<64>().0.as_chunks_mut().0;
            for (&board, [mover, opponent, legal]) in self.0.iter().zip(planes) {
                spread(board.mover(), mover);
                spread(board.opponent(), opponent);
                spread(kernel.legal_squares(board), legal);
            }
        }
    }

    check_length(boards.len().saturating_mul(VALUES_PER_BOARD), values.len())?;
    Simd::detect().run(Planes(boards, values));
    Ok(())
}

/// Writes a policy's mask in the shape `[boards, 65]`: whether each [action](Move::action) is legal.
///
/// # Errors
///
/// Unless there are [`Move::ACTIONS`] values for each board.
pub fn masks(boards: &[Board], values: &mut [bool]) -> Result<(), BatchError> {
    struct Masks<'a>(&'a [Board], &'a mut [bool]);

    impl Job for Masks<'_> {
        type Output = ();

        #[inline(always)]
        fn run<K: Kernel>(self, kernel: K) {
            let masks = self.1.as_chunks_mut::<{ Move::ACTIONS }>().0;
            for (&board, [squares @ .., pass]) in self.0.iter().zip(masks) {
                let legal = kernel.legal_squares(board);
                spread(legal, squares);
                *pass = legal.is_empty() && can_reply(kernel, board);
            }
        }
    }

    check_length(boards.len().saturating_mul(Move::ACTIONS), values.len())?;
    Simd::detect().run(Masks(boards, values));
    Ok(())
}

/// Writes one value for each square. In these two steps, the compiler makes vector code of it.
#[inline(always)]
fn spread<T: From<bool>>(set: Bitboard, values: &mut [T; 64]) {
    static ROWS: [[bool; 8]; 256] = {
        let (mut rows, mut index) = ([[false; 8]; 256], 0);
        while index < 256 * 8 {
            let (row, column) = (index / 8, index % 8);
            rows[row][column] = row >> column & 1 == 1;
            index += 1;
        }
        rows
    };

    let rows = set.0.to_le_bytes().map(|row| ROWS[usize::from(row)]);
    for (value, &is_set) in values.iter_mut().zip(rows.as_flattened()) {
        *value = T::from(is_set);
    }
}

/// Whether the opponent would have a square after a pass.
#[inline(always)]
fn can_reply(kernel: impl Kernel, board: Board) -> bool {
    kernel.legal_squares(board.swapped()).any()
}

/// Unlike [`Board::play`], it allows a pass in a game that is over.
#[inline(always)]
fn check_move(
    kernel: impl Kernel,
    index: usize,
    board: Board,
    played: Move,
) -> Result<(), BatchError> {
    let legal = kernel.legal_squares(board);
    if played.square().map_or(legal.is_empty(), |square| legal.contains(square)) {
        return Ok(());
    }
    board.play(played).map(drop).map_err(|cause| BatchError::IllegalMove { index, cause })
}

#[inline(always)]
fn after(kernel: impl Kernel, board: Board, played: Move) -> Board {
    match played {
        Move::Place(to) => board.play_unchecked(to, kernel.flips(board, to)),
        Move::Pass => board.swapped(),
    }
}

fn check_length(expected: usize, found: usize) -> Result<(), BatchError> {
    if expected == found { Ok(()) } else { Err(BatchError::Length { expected, found }) }
}
