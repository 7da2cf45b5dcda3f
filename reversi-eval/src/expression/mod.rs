//! Formulas over disc counts, as in Malkovitch and Stolyarov's GP-Othello.
//!
//! An [`Expression`] values a board for the side that has just moved. That side is always called
//! `black`, whatever its colour, so one tree plays both.
//!
//! ```
//! use reversi_core::{Board, Evaluator, Square};
//! use reversi_eval::Expression;
//!
//! let lead: Expression = "(- black white)".parse()?;
//! let after = Board::START.play(Square::F5)?;
//! assert_eq!(lead.value(&after), 3.0);
//!
//! // An evaluator speaks for the side to move.
//! assert_eq!(lead.score(&after).discs(), -3.0);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod symbol;
mod text;

use std::{ops::Range, path::Path, sync::Arc};

use reversi_core::{Board, Evaluator, Score, Square};
pub use symbol::{Count, Operator, Side, Symbol};
pub use text::ExpressionError;
pub(crate) use text::opens_tree;

use crate::{LoadError, load};

/// The boards of one turn are valued this many at a time, which shares the cost of walking the tree.
const LANES: usize = 12;

/// A tree of `+`, `-`, `*` and `/` over numbers and counts. Clones are cheap.
///
/// Its text form is an s-expression, in which `;` or `#` starts a comment. Dividing by zero gives 1.
///
/// As an [`Evaluator`] its value counts as discs, with the sign turned. A search cannot tell
/// values beyond ±64 apart, so scale a tree that has larger ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    symbols: Arc<[Symbol]>,
}

impl Expression {
    /// The most operators on the way from the root to a leaf.
    pub const MAX_DEPTH: usize = 64;

    /// The tree with these symbols, each operator before its two operands.
    /// There is none unless they make just one, within the depth limit and with finite numbers.
    pub fn from_symbols(symbols: impl Into<Arc<[Symbol]>>) -> Option<Expression> {
        let symbols = symbols.into();
        let mut depths = Vec::new();
        for symbol in symbols.iter().rev() {
            let depth = match symbol {
                Symbol::Operator(_) => 1 + usize::max(depths.pop()?, depths.pop()?),
                Symbol::Number(number) if !number.is_finite() => return None,
                _ => 0,
            };
            depths.push(depth);
        }
        matches!(depths[..], [..=Expression::MAX_DEPTH]).then_some(Expression { symbols })
    }

    /// Reads a file that holds one tree.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds anything else.
    pub fn load(path: impl AsRef<Path>) -> Result<Expression, LoadError> {
        load::parse_file(path.as_ref(), |bytes| Ok(load::decode(bytes).parse()?))
    }

    /// The symbols, each operator before its two operands.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// The symbols of the subtree whose root has this index, or none beyond the last.
    pub fn subtree(&self, root: usize) -> Range<usize> {
        let mut missing = 1;
        let symbols = self.symbols.iter().skip(root).take_while(|symbol| {
            let belongs = missing > 0;
            missing += if matches!(symbol, Symbol::Operator(_)) { 1 } else { -1 };
            belongs
        });
        root..root + symbols.count()
    }

    /// The value of a board for the side that has just moved. An overflow can make it infinite or NaN.
    pub fn value(&self, board: &Board) -> f64 {
        Walk::<1>::new(self, &[*board]).next_tree()[0]
    }

    /// The legal square that leads to the highest value, the first of equals from a1 on. NaN is lowest.
    pub fn best_square(&self, board: Board) -> Option<Square> {
        let (mut squares, mut best) = (board.legal_squares().into_iter(), None);
        while squares.len() > 0 {
            let batch = squares.clone().take(LANES);
            let mut boards = [board; LANES];
            for (after, square) in boards.iter_mut().zip(squares.by_ref()) {
                *after = board.play_unchecked(square, board.flips(square));
            }
            let values = Walk::<LANES>::new(self, &boards[..batch.len()]).next_tree();
            for (square, value) in batch.zip(values) {
                let value = value.max(f64::NEG_INFINITY);
                if best.is_none_or(|(_, highest)| value > highest) {
                    best = Some((square, value));
                }
            }
        }
        best.map(|(square, _)| square)
    }
}

/// One pass over a tree, for up to `N` boards at once.
struct Walk<'a, const N: usize> {
    symbols: std::slice::Iter<'a, Symbol>,
    boards: &'a [Board],
    /// By count and side, once they have been needed.
    counted: [[Option<[u8; N]>; 2]; Count::ALL.len()],
}

impl<'a, const N: usize> Walk<'a, N> {
    fn new(expression: &'a Expression, boards: &'a [Board]) -> Self {
        Walk { symbols: expression.symbols.iter(), boards, counted: Default::default() }
    }

    fn next_tree(&mut self) -> [f64; N] {
        match *self.symbols.next().expect("every operator has two operands") {
            Symbol::Number(number) => [number; N],
            Symbol::Count(side, count) => {
                let on_board =
                    |lane| self.boards.get(lane).map_or(0, |board| count.of(side, *board));
                let slot = &mut self.counted[count as usize][side as usize];
                slot.get_or_insert_with(|| std::array::from_fn(on_board)).map(f64::from)
            }
            Symbol::Operator(operator) => {
                let (left, right) = (self.next_tree(), self.next_tree());
                operator.apply(left, right)
            }
        }
    }
}

impl Evaluator for Expression {
    type State = ();

    #[inline]
    fn state(&self, _: &Board) {}

    fn evaluate(&self, (): &(), board: &Board) -> Score {
        Score::from_discs(-self.value(board))
    }
}
