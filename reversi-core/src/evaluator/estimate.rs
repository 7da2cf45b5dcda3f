use crate::Score;

/// A score, and how far a search is likely to move it.
///
/// ```
/// use reversi_core::{Score, evaluator::Estimate};
///
/// let quiet = Estimate::new(Score::from_discs(3.0)).with_volatility(0.5);
/// assert_eq!((quiet.score().discs(), quiet.volatility()), (3.0, 0.5));
/// assert_eq!(quiet.with_volatility(100.0).volatility(), 4.0);
/// assert_eq!(quiet.with_volatility(f32::NAN).volatility(), 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    score: Score,
    volatility: f32,
}

impl Estimate {
    /// The score of a board that is as unsettled as any other.
    #[inline(always)]
    pub fn new(score: Score) -> Estimate {
        Estimate { score, volatility: 1.0 }
    }

    /// Sets the [`volatility`](Estimate::volatility), which is held between 0.25 and 4.
    /// NaN counts as 1.
    #[inline(always)]
    #[must_use]
    pub fn with_volatility(self, volatility: f32) -> Estimate {
        let volatility = if volatility.is_nan() { 1.0 } else { volatility.clamp(0.25, 4.0) };
        Estimate { volatility, ..self }
    }

    /// The value of the board for the side to move.
    #[inline(always)]
    pub fn score(self) -> Score {
        self.score
    }

    /// The factor by which this board's errors exceed the usual
    /// [`deviation`](super::Evaluator::deviation) for its number of empty squares.
    #[inline(always)]
    pub fn volatility(self) -> f32 {
        self.volatility
    }
}
