use core::{
    cmp::Ordering,
    fmt::{Debug, Display},
    hash::Hash,
    ops::{BitAnd, BitOr, BitXor, Not},
    str::FromStr,
};

use crate::{
    Bitboard, Board, DiscDiff, IllegalMove, IllegalMoveReason, Move, ParseError, Square, Step,
    Symmetry,
    sized::{self, Size},
};

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::Board {}
    impl Sealed for crate::Bitboard {}
    impl Sealed for crate::sized::Board {}
    impl Sealed for crate::sized::Set {}
}

/// What the standard [`Board`] and [`sized::Board`] have in common. This trait is sealed.
///
/// Code for the standard board alone needs it only for [`steps`](Rules::steps).
pub trait Rules:
    Copy + Eq + Hash + Debug + Send + Sync + Into<sized::Board> + sealed::Sealed + 'static
{
    /// A square of this board.
    type Square: Copy
        + Ord
        + Hash
        + Debug
        + Display
        + FromStr<Err = ParseError>
        + Into<sized::Square>
        + Send
        + Sync;
    /// A set of those squares.
    type Set: SquareSet<Square = Self::Square>;

    /// The number of squares along a side.
    fn size(self) -> Size;

    /// The discs of the side to move.
    fn mover(self) -> Self::Set;

    /// The discs of the other side.
    fn opponent(self) -> Self::Set;

    /// The squares without a disc.
    fn empties(self) -> Self::Set;

    /// The top, right, bottom and left edge, each with its two corners.
    fn edges(self) -> [Self::Set; 4];

    /// The squares where the mover may place a disc.
    fn legal_squares(self) -> Self::Set;

    /// The discs that playing a square would flip: none if the move is illegal.
    fn flips(self, square: Self::Square) -> Self::Set;

    /// The board after a move whose [`flips`](Rules::flips) are known.
    #[must_use]
    fn play_unchecked(self, square: Self::Square, flips: Self::Set) -> Self;

    /// The same discs seen from the other side, as after a pass.
    #[must_use]
    fn swapped(self) -> Self;

    /// The board turned or mirrored.
    #[must_use]
    fn transform(self, symmetry: Symmetry) -> Self;

    /// Discs of the mover that can never be flipped. A few may be missing.
    fn stable_discs(self) -> Self::Set;

    /// Every square of the board.
    #[inline]
    fn squares(self) -> Self::Set {
        self.mover() | self.opponent() | self.empties()
    }

    /// The four corners.
    #[inline]
    fn corners(self) -> Self::Set {
        let [top, right, bottom, left] = self.edges();
        (top | bottom) & (left | right)
    }

    /// The legal moves: the legal squares, or else a pass, or none once the game is over.
    #[inline]
    fn legal_moves(self) -> impl Iterator<Item = Move<Self::Square>> + Clone {
        let squares = self.legal_squares();
        let must_pass = squares.is_empty() && !self.swapped().legal_squares().is_empty();
        squares.into_iter().map(Move::Place).chain(must_pass.then_some(Move::Pass))
    }

    /// Every legal move with its result.
    #[inline]
    fn steps(self) -> impl Iterator<Item = Step<Self>> {
        self.legal_moves().map(move |played| match played {
            Move::Place(square) => Step::place_unchecked(self, square, self.flips(square)),
            Move::Pass => Step::pass_unchecked(self),
        })
    }

    /// The board after a move, seen from the next side.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    #[inline]
    fn play(self, attempt: impl Into<Move<Self::Square>>) -> Result<Self, IllegalMove> {
        let attempt = attempt.into();
        let reason = match attempt {
            Move::Pass if self.must_pass() => return Ok(self.swapped()),
            Move::Pass => IllegalMoveReason::UnforcedPass,
            Move::Place(square) => match self.flips(square) {
                flips if !flips.is_empty() => return Ok(self.play_unchecked(square, flips)),
                _ if self.empties().contains(square) => IllegalMoveReason::NoFlips,
                _ if self.squares().contains(square) => IllegalMoveReason::Occupied,
                _ => IllegalMoveReason::OffBoard,
            },
        };
        let reason = if self.is_over() { IllegalMoveReason::GameOver } else { reason };
        Err(IllegalMove { attempt: attempt.to_sized(), reason })
    }

    /// Whether the mover has no square while the opponent has one.
    #[inline]
    fn must_pass(self) -> bool {
        self.legal_squares().is_empty() && !self.swapped().legal_squares().is_empty()
    }

    /// Whether neither side can move.
    #[inline]
    fn is_over(self) -> bool {
        self.legal_squares().is_empty() && self.swapped().legal_squares().is_empty()
    }

    /// The mover's margin if the game ended now, with the empty squares going to the winner.
    #[inline(always)]
    fn final_score(self) -> DiscDiff {
        let (mover, opponent) = (self.mover().count() as i32, self.opponent().count() as i32);
        let area = self.size().area() as i32;
        DiscDiff::new(match mover.cmp(&opponent) {
            Ordering::Greater => area - 2 * opponent,
            Ordering::Equal => 0,
            Ordering::Less => 2 * mover - area,
        })
    }

    /// Counts leaves as [`perft`](crate::perft()) does, which is much faster on the standard board.
    fn perft(self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_squares().count().max(1).into(),
            _ => self.steps().map(|step| step.after().perft(depth - 1)).sum::<u64>().max(1),
        }
    }
}

/// What [`Bitboard`] and [`sized::Set`] have in common. This trait is sealed.
///
/// A complement, or the neighbours of a set, may reach beyond a small board.
pub trait SquareSet:
    Copy
    + Eq
    + Default
    + Debug
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + From<Self::Square>
    + IntoIterator<Item = Self::Square, IntoIter: Clone>
    + sealed::Sealed
{
    /// What the set holds.
    type Square;

    /// Whether the set has this square.
    fn contains(self, square: Self::Square) -> bool;

    /// The number of squares.
    fn count(self) -> u32;

    /// The squares that touch a square of the set, sideways or diagonally.
    #[must_use]
    fn neighbors(self) -> Self;

    /// Whether the set has no square.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// Implements trait methods by the type's own of the same name.
macro_rules! inherent {
    ($(fn $name:ident(self $(, $argument:ident: $type:ty)*) -> $output:ty;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $type)*) -> $output {
            Self::$name(self $(, $argument)*)
        }
    )*};
}

impl Rules for Board {
    type Square = Square;
    type Set = Bitboard;

    #[inline(always)]
    fn size(self) -> Size {
        Size::STANDARD
    }

    #[inline(always)]
    fn edges(self) -> [Bitboard; 4] {
        use crate::bitboard::{COLUMN_A, COLUMN_H};
        [0xff, COLUMN_H, 0xff << 56, COLUMN_A].map(Bitboard)
    }

    inherent! {
        fn mover(self) -> Bitboard;
        fn opponent(self) -> Bitboard;
        fn empties(self) -> Bitboard;
        fn legal_squares(self) -> Bitboard;
        fn flips(self, square: Square) -> Bitboard;
        fn play_unchecked(self, square: Square, flips: Bitboard) -> Board;
        fn swapped(self) -> Board;
        fn transform(self, symmetry: Symmetry) -> Board;
        fn stable_discs(self) -> Bitboard;
    }
}

impl SquareSet for Bitboard {
    type Square = Square;

    inherent! {
        fn contains(self, square: Square) -> bool;
        fn count(self) -> u32;
        fn neighbors(self) -> Bitboard;
    }
}
