//! Elo and its interval, from pairs of games.
//!
//! The two games of a pair share an opening and so are not independent, but
//! the pairs are. Both the interval and the SPRT rest on the likelihood of the
//! five counts. Unlike a normal approximation, that stays sound when every
//! pair has had the same result.

use std::fmt;

/// The 95% point of the chi-squared distribution with one degree of freedom.
const CHI_SQUARED_95: f64 = 3.841_458_820_694_124;

/// How many pairs of games brought a player 0, ½, 1, 1½ and 2 points.
///
/// ```
/// use reversi_lab::arena::Pairs;
///
/// let elo = Pairs::new([10, 0, 30, 0, 60]).elo().expect("there are pairs");
/// assert_eq!(elo.estimate().round(), 191.0);
/// assert!(elo.low() > 100.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub(super) [u64; 5]);

impl Pairs {
    /// Pairs with these counts, from two losses to two wins.
    pub fn new(counts: [u64; 5]) -> Pairs {
        Pairs(counts)
    }

    /// The counts, from two losses to two wins.
    pub fn counts(self) -> [u64; 5] {
        self.0
    }

    /// The player's lead, if there is any pair.
    pub fn elo(self) -> Option<Elo> {
        let pairs: f64 = self.results().map(|(count, _)| count).sum();
        let share = self.results().map(|(count, share)| count * share).sum::<f64>() / pairs;
        let is_plausible = |candidate| 2.0 * self.evidence_against(candidate) < CHI_SQUARED_95;
        let one_draw = 0.25 / pairs;
        (pairs > 0.0).then(|| Elo {
            estimate: elo_of(share.clamp(one_draw, 1.0 - one_draw)),
            low: elo_of(boundary(share, 0.0, is_plausible)),
            high: elo_of(boundary(share, 1.0, is_plausible)),
        })
    }

    /// The log-likelihood of the counts under the distribution that fits them
    /// best, minus that under the best one whose mean is `mean`.
    ///
    /// The latter divides each frequency by `1 + tilt * (share - mean)`, at the
    /// tilt that maximises the sum below and makes no divisor negative.
    pub(super) fn evidence_against(self, mean: f64) -> f64 {
        let offsets = || self.results().map(move |(count, share)| (count, share - mean));
        let tilt = boundary(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| {
            offsets().map(|(count, by)| count * by / (1.0 + tilt * by).max(0.0)).sum::<f64>() > 0.0
        });
        offsets().map(|(count, by)| count * (tilt * by).ln_1p()).sum()
    }

    /// Each result that occurred, as its count and its share of the points.
    fn results(self) -> impl Iterator<Item = (f64, f64)> {
        let results = self.0.into_iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]);
        results.filter(|&(count, _)| count > 0).map(|(count, share)| (count as f64, share))
    }
}

/// A lead in Elo points, with its 95% confidence interval. It prints as in `+35 (+12 to +59)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    estimate: f64,
    low: f64,
    high: f64,
}

impl Elo {
    /// The lead that predicts the player's share of the points. A clean
    /// sweep, which no finite lead predicts, counts as if one game were drawn.
    pub fn estimate(self) -> f64 {
        self.estimate
    }

    /// The lower end of the interval: minus infinity if every game was lost.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The upper end of the interval: infinity if every game was won.
    pub fn high(self) -> f64 {
        self.high
    }

    /// Half the interval's width or, if one end is infinite, the distance to the other.
    pub fn error(self) -> f64 {
        if self.low.is_finite() && self.high.is_finite() {
            (self.high - self.low) / 2.0
        } else {
            (self.estimate - self.low).min(self.high - self.estimate)
        }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(|x| x.round() as i64);
        if self.high.is_infinite() {
            write!(f, "above {low:+}")
        } else if self.low.is_infinite() {
            write!(f, "below {high:+}")
        } else {
            write!(f, "{estimate:+} ({low:+} to {high:+})")
        }
    }
}

fn elo_of(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

pub(super) fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Where `holds` turns false on the way from `inside` to `outside`, by bisection.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = inside.midpoint(outside);
        if middle == inside || middle == outside {
            break;
        }
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
