//! Move generation for each kind of CPU, chosen at run time.
//!
//! [`Board`]'s own methods already use the best code path. This module is for
//! writing a search, which should choose once and have the kernels inlined.
//!
//! A [`Kernel`] is a zero-sized proof that the CPU has some instructions. Write
//! the search generically over it, start it as a [`Job`], and wrap the body of
//! each recursive function in [`Kernel::enter`]:
//!
//! ```
//! use reversi_core::{Board, simd::{Job, Kernel, Simd}};
//!
//! fn lines<K: Kernel>(kernel: K, board: Board, depth: u32) -> u64 {
//!     kernel.enter(#[inline(always)] || {
//!         let mut total = u64::from(depth == 0);
//!         for square in kernel.legal_squares(board).into_iter().filter(|_| depth > 0) {
//!             let child = board.play_unchecked(square, kernel.flips(board, square));
//!             total += lines(kernel, child, depth - 1);
//!         }
//!         total
//!     })
//! }
//!
//! struct Lines(u32);
//!
//! impl Job for Lines {
//!     type Output = u64;
//!
//!     fn run<K: Kernel>(self, kernel: K) -> u64 {
//!         lines(kernel, Board::START, self.0)
//!     }
//! }
//!
//! assert_eq!(Simd::detect().run(Lines(4)), 244);
//! ```

mod backend;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
pub(crate) mod portable;
pub(crate) mod rays;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use core::fmt::Debug;

pub use backend::{Backend, BackendError, Simd};

use crate::{Bitboard, Board, Square, stability};

mod sealed {
    pub trait Sealed {}
}

/// The board operations of one code path. This trait is sealed.
pub trait Kernel: Copy + Debug + Send + Sync + sealed::Sealed + 'static {
    /// Which code path this is. The answer is a constant, so a `match` on it costs nothing.
    ///
    /// Unsafe code may rely on it: the CPU has every instruction that the [`Backend`] lists.
    fn backend(self) -> Backend;

    /// Calls `body` in a function of its own that may use this kernel's instructions.
    ///
    /// Only code inlined into that function gets them, so mark the closure and
    /// what it calls `#[inline(always)]`. Kernel methods called elsewhere are
    /// still right, but slow.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// The squares where the mover may place a disc.
    fn legal_squares(self, board: Board) -> Bitboard;

    /// The discs that playing a square would flip, taking the square to be empty.
    fn flips(self, board: Board, square: Square) -> Bitboard;

    /// The [`flips`](Kernel::flips) of a move, and the legal squares after it.
    #[inline(always)]
    fn flips_and_replies(self, board: Board, square: Square) -> (Bitboard, Bitboard) {
        let flips = self.flips(board, square);
        (flips, self.legal_squares(board.play_unchecked(square, flips)))
    }

    /// The same for all of some legal squares at once, if this kernel has a lane for each.
    #[inline(always)]
    fn siblings(self, _board: Board, _squares: Bitboard) -> Option<Siblings> {
        None
    }

    /// Most of the mover's [stable discs](Board::stable_discs), found without a branch.
    #[inline(always)]
    fn quick_stable_discs(self, board: Board) -> Bitboard {
        Bitboard(stability::quick_stable_discs(board.mover().0, board.opponent().0))
    }

    /// Hints that a value will soon be read.
    #[inline(always)]
    fn prefetch<T>(self, _value: &T) {}
}

/// Up to eight moves of one board, one in each lane, in the order of their squares.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Siblings {
    /// The disc that each move places. A spare lane has none, and its other sets mean nothing.
    pub placed: [Bitboard; 8],
    /// The discs that it flips.
    pub flips: [Bitboard; 8],
    /// The legal squares after it.
    pub replies: [Bitboard; 8],
}

/// Work that can run on any [`Kernel`]: a closure that is generic over it.
pub trait Job {
    /// The result of the work.
    type Output;

    /// Does the work.
    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}
