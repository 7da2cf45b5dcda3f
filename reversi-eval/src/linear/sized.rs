use reversi_core::{
    Evaluator, Rules, Score, SquareSet,
    sized::{Board, Size},
};

use super::{Linear, Share, TermError};

/// A [`Linear`] evaluator for boards of any size. Its phases stretch over the length of the game.
///
/// ```
/// use reversi_core::{Evaluator, sized::{Game, Size}};
/// use reversi_eval::{Builtin, Linear, Term};
///
/// let evaluator = Linear::new([Term::new(Builtin::Discs, 1.0)])?.for_any_size()?;
/// let board = Game::parse_sized(Size::new(6)?, "c2")?.position().board();
/// assert_eq!(evaluator.score(&board).discs(), -3.0);
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SizedLinear(Linear);

impl Linear {
    /// This evaluator for boards of any size.
    ///
    /// # Errors
    ///
    /// If a feature has no [`sized_value`](crate::Feature::sized_value).
    pub fn for_any_size(self) -> Result<SizedLinear, TermError> {
        let board = Board::start(Size::STANDARD);
        match self.terms.iter().find(|term| term.feature().sized_value(&board).is_none()) {
            Some(term) => Err(term.error("is for the standard board only")),
            None => Ok(SizedLinear(self)),
        }
    }
}

impl SizedLinear {
    /// Each term's part in the score of a board.
    pub fn shares(&self, board: &Board) -> impl Iterator<Item = Share<'_>> {
        let (at_start, empties) = (board.size().area() - 4, board.empties().count());
        self.0.terms.iter().map(move |term| Share {
            term,
            value: term.feature().sized_value(board).unwrap_or_default(),
            weight: term.weight_in_game_of(at_start, empties),
        })
    }
}

impl Evaluator<Board> for SizedLinear {
    type State = ();

    fn state(&self, _: &Board) {}

    fn evaluate(&self, (): &(), board: &Board) -> Score {
        Score::from_discs(self.shares(board).map(|share| share.discs()).sum())
    }
}
