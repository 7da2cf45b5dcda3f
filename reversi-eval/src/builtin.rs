use reversi_core::{Bitboard, Board, Symmetry};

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
    /// Edges on which a side has exactly the middle four or six squares, with the rest empty.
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
        let empties = board.empties();
        let discs_on = |squares: Bitboard| lead(board, |side| (side.mover() & squares).count());
        match self {
            Builtin::Discs => discs_on(Bitboard::FULL),
            Builtin::Mobility => lead(board, |side| side.legal_squares().count()),
            Builtin::PotentialMobility => {
                lead(board, |side| (side.opponent().neighbors() & empties).count())
            }
            Builtin::Frontier => discs_on(empties.neighbors()),
            Builtin::Stable => lead(board, |side| side.stable_discs().count()),
            Builtin::Corners => discs_on(Bitboard::CORNERS),
            Builtin::NearCorners => discs_on((empties & Bitboard::CORNERS).neighbors()),
            Builtin::Edges => discs_on(Bitboard::EDGES & !Bitboard::CORNERS),
            Builtin::BalancedEdges => lead(board, balanced_edges),
            Builtin::Parity => f64::from(empties.count() % 2) * 2.0 - 1.0,
        }
    }
}

fn lead(board: &Board, count: impl Fn(Board) -> u32) -> f64 {
    f64::from(count(*board)) - f64::from(count(board.swapped()))
}

fn balanced_edges(board: Board) -> u32 {
    use Symmetry::*;

    let is_balanced = |turn| {
        let on_edge = |row: u64| Bitboard(row).transform(turn);
        let (own, other) = (board.mover() & on_edge(0xff), board.opponent() & on_edge(0xff));
        other.is_empty() && (own == on_edge(0b0111_1110) || own == on_edge(0b0011_1100))
    };
    [Identity, QuarterTurn, HalfTurn, ThreeQuarterTurn]
        .into_iter()
        .map(|turn| u32::from(is_balanced(turn)))
        .sum()
}
