//! The cost by which small endgames order their moves.

use reversi_core::{Bitboard, Board};

use super::{Area, parity};

/// Estimates how large the proof after each move of a board is. Few replies usually mean a small one.
///
/// Every further feature that saves nodes here costs as much time as it saves.
pub(crate) struct ProofSize<A> {
    area: A,
    /// A disc in a corner or a hole is there to stay.
    lasting: Bitboard,
    /// These squares lie in an odd quadrant, and not beside an empty corner.
    favoured: Bitboard,
}

impl<A: Area> ProofSize<A> {
    #[inline(always)]
    pub(crate) fn new(area: A, board: Board, odd: Bitboard) -> ProofSize<A> {
        let empties = area.empties(board);
        ProofSize {
            area,
            lasting: area.corners() | parity::holes(empties),
            favoured: odd & !parity::beside_empty_corners(area, empties),
        }
    }

    #[inline(always)]
    pub(crate) fn after(&self, placed: Bitboard, replies: Bitboard) -> u32 {
        2 * replies.count()
            + 2 * (replies & self.lasting).count()
            + (replies & self.area.edges()).count()
            + 2 * u32::from((placed & self.area.corners()).is_empty())
            + u32::from((placed & self.favoured).is_empty())
    }
}
