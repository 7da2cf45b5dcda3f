//! The trait that joins evaluation to search, and helpers for implementing it.

mod check;
mod estimate;

use core::fmt;

pub use self::{
    check::{Mismatch, check_incremental},
    estimate::Estimate,
};
use crate::{Board, Rules, Score, Step, simd::Kernel};

/// Estimates how a game will end, in discs for the side to move.
///
/// A search caps estimates just short of the largest possible win, so it cannot tell larger ones apart.
///
/// An evaluator may keep a [`State`](Evaluator::State) that the search carries
/// from parent to child, so that a move only costs an update. There is no
/// undo: each position owns its state. Without state, use [`from_fn`].
///
/// The law is that a state reached by [`advance`](Evaluator::advance)
/// evaluates like a fresh one. [`check_incremental`] tests it.
///
/// ```
/// use reversi_core::{Board, Evaluator, Score, Step, evaluator::check_incremental};
///
/// /// The mover's lead in discs, without counting them again.
/// struct Lead;
///
/// impl Evaluator for Lead {
///     type State = i32;
///
///     fn state(&self, board: &Board) -> i32 {
///         board.mover().count() as i32 - board.opponent().count() as i32
///     }
///
///     fn advance(&self, lead: &i32, step: &Step) -> i32 {
///         let gain = if step.is_pass() { 0 } else { 1 + 2 * step.flips().count() as i32 };
///         -(lead + gain)
///     }
///
///     fn evaluate(&self, lead: &i32, _: &Board) -> Score {
///         Score::from_fixed(*lead, 1)
///     }
/// }
///
/// assert!(check_incremental(&Lead, Board::START, 5).is_ok());
/// ```
///
/// Mark the methods `#[inline(always)]` to have them compiled with the vector
/// instructions of the search that calls them.
pub trait Evaluator<B: Rules = Board>: Send + Sync {
    /// What the evaluator remembers about one position.
    type State: Clone + Send + Sync;

    /// The state of a board, from scratch.
    fn state(&self, board: &B) -> Self::State;

    /// The state after a move or a pass.
    #[inline(always)]
    fn advance(&self, _parent: &Self::State, step: &Step<B>) -> Self::State {
        self.state(step.after())
    }

    /// [`advance`](Evaluator::advance) as a search calls it, with its kernel.
    #[inline(always)]
    fn advance_with<K: Kernel>(
        &self,
        _kernel: K,
        parent: &Self::State,
        step: &Step<B>,
    ) -> Self::State {
        self.advance(parent, step)
    }

    /// The value of a board whose state is at hand.
    fn evaluate(&self, state: &Self::State, board: &B) -> Score;

    /// [`evaluate`](Evaluator::evaluate) as a search calls it, with its kernel.
    ///
    /// Override this to have move generation inlined, to pick vector code of your own by
    /// [`Kernel::backend`], or to say how unsettled the board is. A search prunes quiet boards
    /// more boldly than volatile ones.
    #[inline(always)]
    fn estimate_with<K: Kernel>(&self, _kernel: K, state: &Self::State, board: &B) -> Estimate {
        Estimate::new(self.evaluate(state, board))
    }

    /// The value of a board, from scratch.
    #[inline]
    fn score(&self, board: &B) -> Score {
        self.evaluate(&self.state(board), board)
    }

    /// The evaluator's error model: on boards with this many empty squares, the
    /// standard deviation between the values of a `shallow` and a `deep` search.
    /// A depth of 0 is the evaluator alone, and one of `empties` the exact score.
    ///
    /// A search uses it to skip lines that a shallow look shows to be hopeless.
    /// `None`, the default, turns that pruning off for these depths and empty squares.
    fn deviation(&self, _empties: u32, _shallow: u32, _deep: u32) -> Option<Score> {
        None
    }
}

macro_rules! forward_evaluator {
    ($pointer:ty) => {
        impl<B: Rules, E: Evaluator<B>> Evaluator<B> for $pointer {
            type State = E::State;

            #[inline(always)]
            fn state(&self, board: &B) -> E::State {
                E::state(self, board)
            }

            #[inline(always)]
            fn advance(&self, parent: &E::State, step: &Step<B>) -> E::State {
                E::advance(self, parent, step)
            }

            #[inline(always)]
            fn advance_with<K: Kernel>(
                &self,
                kernel: K,
                parent: &E::State,
                step: &Step<B>,
            ) -> E::State {
                E::advance_with(self, kernel, parent, step)
            }

            #[inline(always)]
            fn evaluate(&self, state: &E::State, board: &B) -> Score {
                E::evaluate(self, state, board)
            }

            #[inline(always)]
            fn estimate_with<K: Kernel>(&self, kernel: K, state: &E::State, board: &B) -> Estimate {
                E::estimate_with(self, kernel, state, board)
            }

            #[inline(always)]
            fn score(&self, board: &B) -> Score {
                E::score(self, board)
            }

            fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
                E::deviation(self, empties, shallow, deep)
            }
        }
    };
}

forward_evaluator!(&E);
#[cfg(feature = "alloc")]
forward_evaluator!(alloc::boxed::Box<E>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
forward_evaluator!(alloc::sync::Arc<E>);

/// Makes a stateless evaluator of a function.
///
/// ```
/// use reversi_core::{Board, Evaluator, Score, evaluator};
///
/// let mobility = evaluator::from_fn(|board: &Board| {
///     Score::from_discs(board.legal_squares().count().into())
/// });
/// assert_eq!(mobility.score(&Board::START).discs(), 4.0);
/// ```
pub fn from_fn<B: Rules, F: Fn(&B) -> Score + Send + Sync>(function: F) -> FromFn<F> {
    FromFn(function)
}

/// The evaluator that [`from_fn`] returns.
#[derive(Clone)]
pub struct FromFn<F>(F);

impl<B: Rules, F: Fn(&B) -> Score + Send + Sync> Evaluator<B> for FromFn<F> {
    type State = ();

    #[inline(always)]
    fn state(&self, _: &B) {}

    #[inline(always)]
    fn evaluate(&self, (): &(), board: &B) -> Score {
        (self.0)(board)
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}
