use core::{fmt, hash::Hash};

use crate::{Bitboard, Board, DiscDiff, Move, Square};

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::Board {}
}

/// What code needs from a board to work on any size of it. This trait is sealed.
pub trait Rules: Copy + Eq + Hash + fmt::Debug + Send + Sync + sealed::Sealed {
    /// A move on this board.
    type Move: Copy + Eq + fmt::Debug + fmt::Display + Send + Sync;
    /// A set of this board's squares.
    type Set: Copy + Eq + Default + fmt::Debug + Send + Sync;

    /// Every legal move with its result. A forced pass is one, and a finished game has none.
    fn steps(self) -> impl Iterator<Item = Step<Self>>;

    /// The mover's margin if the game ended now.
    fn final_score(self) -> DiscDiff;

    /// The number of squares, which is also the largest margin.
    fn square_count(self) -> u32;
}

impl Rules for Board {
    type Move = Move;
    type Set = Bitboard;

    fn steps(self) -> impl Iterator<Item = Step> {
        self.legal_moves().map(move |played| match played {
            Move::Place(square) => Step::place_unchecked(self, square, self.flips(square)),
            Move::Pass => Step::pass_unchecked(self),
        })
    }

    #[inline]
    fn final_score(self) -> DiscDiff {
        Board::final_score(self)
    }

    #[inline]
    fn square_count(self) -> u32 {
        64
    }
}

/// A move together with what it does to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<B: Rules = Board> {
    played: B::Move,
    flips: B::Set,
    after: B,
}

impl<B: Rules> Step<B> {
    /// The move.
    #[inline(always)]
    pub fn played(&self) -> B::Move {
        self.played
    }

    /// The discs that it flips.
    #[inline(always)]
    pub fn flips(&self) -> B::Set {
        self.flips
    }

    /// Whether the move is a pass.
    #[inline(always)]
    pub fn is_pass(&self) -> bool {
        self.flips == B::Set::default()
    }

    /// The resulting board, seen from the next side to move.
    #[inline(always)]
    pub fn after(&self) -> &B {
        &self.after
    }
}

impl Step {
    /// A move whose flips are known. See [`Board::play_unchecked`].
    #[inline(always)]
    pub fn place_unchecked(board: Board, square: Square, flips: Bitboard) -> Step {
        Step { played: Move::Place(square), flips, after: board.play_unchecked(square, flips) }
    }

    /// A pass, forced or not.
    #[inline(always)]
    pub fn pass_unchecked(board: Board) -> Step {
        Step { played: Move::Pass, flips: Bitboard::EMPTY, after: board.swapped() }
    }
}
