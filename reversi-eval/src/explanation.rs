//! A score with the part that each term has in it.

use std::fmt;

use reversi_core::{Board, Color, Evaluator, Score, sized};

use crate::{AnyEvaluator, LoadError, NamedEvaluator, Share, SizedLinear};

/// What an evaluator makes of a position. It prints as a line for each term, and one for the score.
///
/// ```
/// use reversi_core::Game;
/// use reversi_eval::NamedEvaluator;
///
/// let position = "f5".parse::<Game>()?.position().to_sized();
/// let explanation = NamedEvaluator::from("discs").explain(position)?;
/// assert_eq!((explanation.score().discs(), explanation.shares().len()), (-3.0, 1));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    subject: Subject,
    turn: Color,
}

#[derive(Clone, Debug)]
enum Subject {
    Standard(AnyEvaluator, Board),
    Sized(SizedLinear, sized::Board),
}

impl NamedEvaluator {
    /// Evaluates a position of any size.
    ///
    /// # Errors
    ///
    /// If the evaluator cannot be read, or is not for that size.
    pub fn explain(&self, position: sized::Position) -> Result<Explanation, LoadError> {
        let subject = match position.board().to_standard() {
            Some(board) => Subject::Standard(self.get()?, board),
            None => Subject::Sized(self.for_any_size()?, position.board()),
        };
        Ok(Explanation { subject, turn: position.turn() })
    }
}

impl Explanation {
    /// The score for the side to move.
    pub fn score(&self) -> Score {
        match &self.subject {
            Subject::Standard(evaluator, board) => evaluator.score(board),
            Subject::Sized(evaluator, board) => evaluator.score(board),
        }
    }

    /// Each term's part in it. Only a linear evaluator has terms.
    pub fn shares(&self) -> Vec<Share<'_>> {
        match &self.subject {
            Subject::Standard(AnyEvaluator::Linear(linear), board) => {
                linear.shares(board).collect()
            }
            Subject::Standard(..) => Vec::new(),
            Subject::Sized(linear, board) => linear.shares(board).collect(),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for share in self.shares() {
            let (name, value, weight) = (share.name(), share.value(), share.weight());
            // Adding zero turns a negative zero into a plain one.
            writeln!(f, "{name:20} {value:6.1} x {weight:6.2} = {:+7.2}", share.discs() + 0.0)?;
        }
        write!(f, "{:38} {:7}", format!("score for {}", self.turn), self.score())
    }
}
