//! What trees are made of.

use std::{array, fmt};

use reversi_core::{Bitboard, Board};

/// A node of a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Symbol {
    /// It has two operands.
    Operator(Operator),
    /// A constant.
    Number(f64),
    /// Something counted for one side, as in `black_corners`.
    Count(Side, Count),
}

/// A function of two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`, which gives 1 if the divisor is zero.
    Divide,
}

/// Whose discs or moves are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The tree's own side, which has just moved. It is written `black`.
    Own,
    /// The side to move, written `white`.
    Other,
}

/// What is counted. The three classes of squares do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Count {
    /// All discs: the name of the side alone.
    Discs,
    /// `_corners`: discs in the four corners.
    Corners,
    /// `_near_corners`: discs on the 12 squares that touch a corner, taken or not.
    NearCorners,
    /// `_edges`: discs on the 16 other squares of the outer ring.
    Edges,
    /// `_mobility`: legal squares.
    Mobility,
    /// `_stable`: discs that can never be flipped.
    Stable,
}

impl Operator {
    /// Every operator.
    pub const ALL: &[Operator] =
        &[Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide];

    #[inline]
    pub(super) fn apply<const N: usize>(self, left: [f64; N], right: [f64; N]) -> [f64; N] {
        match self {
            Operator::Add => array::from_fn(|i| left[i] + right[i]),
            Operator::Subtract => array::from_fn(|i| left[i] - right[i]),
            Operator::Multiply => array::from_fn(|i| left[i] * right[i]),
            Operator::Divide => {
                array::from_fn(|i| if right[i] == 0.0 { 1.0 } else { left[i] / right[i] })
            }
        }
    }
}

impl Count {
    /// Every count.
    pub const ALL: &[Count] = &[
        Count::Discs,
        Count::Corners,
        Count::NearCorners,
        Count::Edges,
        Count::Mobility,
        Count::Stable,
    ];

    /// Its leaf for each side.
    pub fn symbols(self) -> [Symbol; 2] {
        [Side::Own, Side::Other].map(|side| Symbol::Count(side, self))
    }

    #[inline]
    pub(super) fn of(self, side: Side, board: Board) -> u8 {
        let board = if side == Side::Own { board.swapped() } else { board };
        let squares = match self {
            Count::Discs => board.mover(),
            Count::Corners => board.mover() & Bitboard::CORNERS,
            Count::NearCorners => board.mover() & Bitboard::NEAR_CORNERS,
            Count::Edges => {
                board.mover() & Bitboard::EDGES & !(Bitboard::CORNERS | Bitboard::NEAR_CORNERS)
            }
            Count::Mobility => board.legal_squares(),
            Count::Stable => board.stable_discs(),
        };
        squares.count() as u8
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Symbol::Operator(operator) => f.write_str(["+", "-", "*", "/"][operator as usize]),
            Symbol::Number(number) => write!(f, "{number}"),
            Symbol::Count(side, count) => {
                f.write_str(if side == Side::Own { "black" } else { "white" })?;
                f.write_str(match count {
                    Count::Discs => "",
                    Count::Corners => "_corners",
                    Count::NearCorners => "_near_corners",
                    Count::Edges => "_edges",
                    Count::Mobility => "_mobility",
                    Count::Stable => "_stable",
                })
            }
        }
    }
}
