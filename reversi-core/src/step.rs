use crate::{Board, Move, Rules, SquareSet};

/// A move together with what it does to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<B: Rules = Board> {
    played: Move<B::Square>,
    flips: B::Set,
    after: B,
}

impl<B: Rules> Step<B> {
    /// A move whose flips are known. See [`Board::play_unchecked`].
    #[inline(always)]
    pub fn place_unchecked(board: B, square: B::Square, flips: B::Set) -> Step<B> {
        Step { played: Move::Place(square), flips, after: board.play_unchecked(square, flips) }
    }

    /// A pass, forced or not.
    #[inline(always)]
    pub fn pass_unchecked(board: B) -> Step<B> {
        Step { played: Move::Pass, flips: B::Set::default(), after: board.swapped() }
    }

    /// The move.
    #[inline(always)]
    pub fn played(&self) -> Move<B::Square> {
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
        self.flips.is_empty()
    }

    /// The resulting board, seen from the next side to move.
    #[inline(always)]
    pub fn after(&self) -> &B {
        &self.after
    }
}
