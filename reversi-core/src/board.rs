use crate::{
    Bitboard, DiscDiff, IllegalMove, Move, Rules, Square, Symmetry,
    simd::{Job, Kernel, Simd},
    stability,
};

/// The discs on the board, seen from the side to move. It knows no colours.
///
/// ```
/// use reversi_core::{Board, Square};
///
/// let board = Board::START;
/// assert_eq!(board.legal_squares().count(), 4);
///
/// // After a move, the sides have swapped.
/// let board = board.play(Square::F5)?;
/// assert_eq!((board.mover().count(), board.opponent().count()), (1, 4));
/// # Ok::<_, reversi_core::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) mover: Bitboard,
    pub(crate) opponent: Bitboard,
}

/// Both sides claim the same square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("both sides have a disc on {square}")]
pub struct OverlapError {
    square: Square,
}

impl Board {
    /// The start position.
    pub const START: Board = Board {
        mover: Bitboard(1 << Square::E4.index() | 1 << Square::D5.index()),
        opponent: Bitboard(1 << Square::D4.index() | 1 << Square::E5.index()),
    };

    /// Any placement of discs, whether or not a game can reach it.
    ///
    /// # Errors
    ///
    /// If the two sets share a square.
    #[inline]
    pub fn new(mover: Bitboard, opponent: Bitboard) -> Result<Board, OverlapError> {
        match (mover & opponent).first() {
            Some(square) => Err(OverlapError { square }),
            None => Ok(Board { mover, opponent }),
        }
    }

    /// The discs of the side to move.
    #[inline(always)]
    pub const fn mover(self) -> Bitboard {
        self.mover
    }

    /// The discs of the other side.
    #[inline(always)]
    pub const fn opponent(self) -> Bitboard {
        self.opponent
    }

    /// The squares without a disc.
    #[inline(always)]
    pub const fn empties(self) -> Bitboard {
        Bitboard(!(self.mover.0 | self.opponent.0))
    }

    /// The squares where the mover may place a disc.
    #[inline]
    pub fn legal_squares(self) -> Bitboard {
        struct LegalSquares(Board);

        impl Job for LegalSquares {
            type Output = Bitboard;

            #[inline(always)]
            fn run<K: Kernel>(self, kernel: K) -> Bitboard {
                kernel.legal_squares(self.0)
            }
        }

        Simd::detect().run(LegalSquares(self))
    }

    /// The legal moves: the legal squares, or else a pass, or none once the game is over.
    pub fn legal_moves(self) -> impl Iterator<Item = Move> + Clone {
        Rules::legal_moves(self)
    }

    /// The discs that playing a square would flip: none if the move is illegal.
    #[inline]
    pub fn flips(self, square: Square) -> Bitboard {
        struct Flips(Board, Square);

        impl Job for Flips {
            type Output = Bitboard;

            #[inline(always)]
            fn run<K: Kernel>(self, kernel: K) -> Bitboard {
                kernel.flips(self.0, self.1)
            }
        }

        if self.empties().contains(square) {
            Simd::detect().run(Flips(self, square))
        } else {
            Bitboard::EMPTY
        }
    }

    /// The board after a move, seen from the next side.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn play(self, attempt: impl Into<Move>) -> Result<Board, IllegalMove> {
        Rules::play(self, attempt)
    }

    /// The board after a move whose [`flips`](Board::flips) are known.
    ///
    /// Wrong arguments give a wrong board, never undefined behaviour.
    #[inline(always)]
    #[must_use]
    pub fn play_unchecked(self, square: Square, flips: Bitboard) -> Board {
        Board { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square }
    }

    /// The same discs seen from the other side, as after a pass.
    #[inline(always)]
    #[must_use]
    pub const fn swapped(self) -> Board {
        Board { mover: self.opponent, opponent: self.mover }
    }

    /// Whether the mover has no square while the opponent has one.
    pub fn must_pass(self) -> bool {
        Rules::must_pass(self)
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        Rules::is_over(self)
    }

    /// The mover's margin if the game ended now, with the empty squares going to the winner.
    #[inline(always)]
    pub fn final_score(self) -> DiscDiff {
        Rules::final_score(self)
    }

    /// Discs of the mover that can never be flipped.
    ///
    /// This is a quick underestimate: every disc in it is stable, but a few
    /// stable discs may be missing.
    #[inline(always)]
    pub fn stable_discs(self) -> Bitboard {
        Bitboard(stability::stable_discs(self.mover.0, self.opponent.0))
    }

    /// The board turned or mirrored.
    #[inline]
    #[must_use]
    pub fn transform(self, symmetry: Symmetry) -> Board {
        Board { mover: self.mover.transform(symmetry), opponent: self.opponent.transform(symmetry) }
    }

    /// The one board that stands for all eight images of this one, and a symmetry that leads to it.
    pub fn canonical(self) -> (Board, Symmetry) {
        Symmetry::ALL.into_iter().fold((self, Symmetry::Identity), |least, symmetry| {
            let image = self.transform(symmetry);
            if image < least.0 { (image, symmetry) } else { least }
        })
    }
}

impl Default for Board {
    fn default() -> Board {
        Board::START
    }
}
