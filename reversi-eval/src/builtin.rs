use std::ops::BitXor;

use reversi_core::{Board, Rules, SquareSet, sized};

use crate::Feature;

/// The classic features. Each is the mover's count less the opponent's.
///
/// In files they are written in snake case, as in `potential_mobility`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Builtin {
    /// Discs on the board.
    Discs,
    /// Legal squares.
    Mobility,
    /// Empty squares next to an opposing disc.
    PotentialMobility,
    /// Discs next to an empty square.
    Frontier,
    /// Discs that can never be flipped.
    Stable,
    /// Discs in corners.
    Corners,
    /// Discs next to a corner that is still empty.
    NearCorners,
    /// Discs on the edges, corners apart.
    Edges,
    /// Edges on which a side has all but the outer one or two squares at each end, and those are empty.
    BalancedEdges,
    /// Having the last move if nobody passes: 1 for the mover with an odd number of empty squares, else -1.
    Parity,
}

impl Builtin {
    /// Every built-in feature.
    pub const ALL: &[Builtin] = &[
        Builtin::Discs,
        Builtin::Mobility,
        Builtin::PotentialMobility,
        Builtin::Frontier,
        Builtin::Stable,
        Builtin::Corners,
        Builtin::NearCorners,
        Builtin::Edges,
        Builtin::BalancedEdges,
        Builtin::Parity,
    ];
}

impl Feature for Builtin {
    fn name(&self) -> &str {
        match self {
            Builtin::Discs => "discs",
            Builtin::Mobility => "mobility",
            Builtin::PotentialMobility => "potential_mobility",
            Builtin::Frontier => "frontier",
            Builtin::Stable => "stable",
            Builtin::Corners => "corners",
            Builtin::NearCorners => "near_corners",
            Builtin::Edges => "edges",
            Builtin::BalancedEdges => "balanced_edges",
            Builtin::Parity => "parity",
        }
    }

    fn value(&self, board: &Board) -> f64 {
        self.measure(*board)
    }

    fn sized_value(&self, board: &sized::Board) -> Option<f64> {
        Some(self.measure(*board))
    }
}

impl Builtin {
    #[inline]
    fn measure<B: Rules>(self, board: B) -> f64 {
        let empties = board.empties();
        let discs_on = |squares: B::Set| lead(board, |side| (side.mover() & squares).count());
        match self {
            Builtin::Discs => lead(board, |side| side.mover().count()),
            Builtin::Mobility => lead(board, |side| side.legal_squares().count()),
            Builtin::PotentialMobility => {
                lead(board, |side| (side.opponent().neighbors() & empties).count())
            }
            Builtin::Frontier => discs_on(empties.neighbors()),
            Builtin::Stable => lead(board, |side| side.stable_discs().count()),
            Builtin::Corners => discs_on(board.corners()),
            Builtin::NearCorners => discs_on((empties & board.corners()).neighbors()),
            // The corners are on two edges each, and so cancel.
            Builtin::Edges => {
                discs_on(board.edges().into_iter().fold(B::Set::default(), BitXor::bitxor))
            }
            Builtin::BalancedEdges => lead(board, balanced_edges),
            Builtin::Parity => f64::from(empties.count() % 2) * 2.0 - 1.0,
        }
    }
}

fn lead<B: Rules>(board: B, count: impl Fn(B) -> u32) -> f64 {
    f64::from(count(board)) - f64::from(count(board.swapped()))
}

fn balanced_edges<B: Rules>(board: B) -> u32 {
    let is_balanced = |edge: B::Set| {
        let (own, wide) = (board.mover() & edge, edge & !board.corners());
        let narrow = wide & !board.corners().neighbors();
        (board.opponent() & edge).is_empty() && !own.is_empty() && (own == wide || own == narrow)
    };
    board.edges().into_iter().map(|edge| u32::from(is_balanced(edge))).sum()
}
