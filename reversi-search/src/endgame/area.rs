//! The squares that a game is played on.
//!
//! A board smaller than the standard one lies in the middle of it. The squares around it stay
//! empty, so they enclose nothing, and they are never played.

use reversi_core::{Bitboard, Board};

pub(crate) trait Area: Copy {
    /// Only the standard board has the tables for stable discs and for the last move.
    const IS_STANDARD: bool;

    fn squares(self) -> Bitboard;
    fn corners(self) -> Bitboard;
    fn edges(self) -> Bitboard;

    #[inline(always)]
    fn empties(self, board: Board) -> Bitboard {
        board.empties() & self.squares()
    }

    #[inline(always)]
    fn final_score(self, board: Board) -> i32 {
        let lead = board.mover().count() as i32 - board.opponent().count() as i32;
        lead + lead.signum() * self.empties(board).count() as i32
    }
}

/// All 64 squares. Its answers are constants, so asking costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Standard;

impl Area for Standard {
    const IS_STANDARD: bool = true;

    #[inline(always)]
    fn squares(self) -> Bitboard {
        !Bitboard::EMPTY
    }

    #[inline(always)]
    fn corners(self) -> Bitboard {
        Bitboard::CORNERS
    }

    #[inline(always)]
    fn edges(self) -> Bitboard {
        Bitboard::EDGES
    }
}

/// A board of any size that fits one word.
#[derive(Clone, Copy)]
pub(crate) struct Inset {
    pub(crate) squares: Bitboard,
    pub(crate) corners: Bitboard,
    pub(crate) edges: Bitboard,
}

impl Area for Inset {
    const IS_STANDARD: bool = false;

    #[inline(always)]
    fn squares(self) -> Bitboard {
        self.squares
    }

    #[inline(always)]
    fn corners(self) -> Bitboard {
        self.corners
    }

    #[inline(always)]
    fn edges(self) -> Bitboard {
        self.edges
    }
}
