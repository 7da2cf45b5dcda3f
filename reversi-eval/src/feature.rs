use std::any::Any;

use reversi_core::{Board, sized};

/// One measurable thing about a board, to be weighted in a [`Linear`](crate::Linear) evaluator.
///
/// ```
/// use reversi_core::{Bitboard, Board};
/// use reversi_eval::{Feature, Linear, Term};
///
/// struct Center;
///
/// impl Feature for Center {
///     fn name(&self) -> &str {
///         "center"
///     }
///
///     fn value(&self, board: &Board) -> f64 {
///         let central = |discs: Bitboard| f64::from((discs & Bitboard(0x18_18 << 24)).count());
///         central(board.mover()) - central(board.opponent())
///     }
/// }
///
/// let evaluator = Linear::new([Term::new(Center, 0.5)])?;
/// assert!(evaluator.to_toml().contains("center = 0.5"));
/// # Ok::<_, reversi_eval::TermError>(())
/// ```
pub trait Feature: Any + Send + Sync {
    /// What evaluator files call this feature.
    fn name(&self) -> &str;

    /// The measurement, for the side to move.
    fn value(&self, board: &Board) -> f64;

    /// The same on a board of any size. `None`, the default, keeps the feature to the standard one.
    fn sized_value(&self, _board: &sized::Board) -> Option<f64> {
        None
    }
}
