use std::str::FromStr;

use super::{Pairs, statistics::share_of};

/// Beyond this, a lead no longer shows in any number of games that could be played.
const MAX_ELO: f64 = 2000.0;

/// A sequential probability ratio test: does a player lead by `elo0` or by `elo1`?
///
/// Unlike a confidence interval, it may be consulted after every pair. Its text form is `0,10`.
///
/// ```
/// use reversi_lab::arena::{Pairs, Sprt, Verdict};
///
/// let sprt = Sprt::new(0.0, 10.0)?;
/// assert_eq!(sprt.verdict(Pairs::new([2, 0, 5, 0, 3])), None);
/// assert_eq!(sprt.verdict(Pairs::new([200, 0, 500, 0, 300])), Some(Verdict::Passed));
/// # Ok::<_, reversi_lab::arena::SprtError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    false_pass: f64,
    false_fail: f64,
}

/// The conclusion of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The higher lead explains the games better.
    Passed,
    /// The lower lead does.
    Failed,
}

impl Verdict {
    /// `passed` or `failed`.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
        }
    }
}

impl Sprt {
    /// A test that errs 5% of the time at either lead.
    ///
    /// # Errors
    ///
    /// Unless `elo0` is below `elo1`, and both are within 2000 of zero.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, SprtError> {
        if -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO {
            Ok(Sprt { elo0, elo1, false_pass: 0.05, false_fail: 0.05 })
        } else {
            Err(SprtError::Leads)
        }
    }

    /// How often it may pass a lead of `elo0`, and how often fail one of `elo1`.
    ///
    /// # Errors
    ///
    /// Unless both are above 0 and below 0.5.
    pub fn with_error_rates(self, false_pass: f64, false_fail: f64) -> Result<Sprt, SprtError> {
        if [false_pass, false_fail].into_iter().all(|rate| 0.0 < rate && rate < 0.5) {
            Ok(Sprt { false_pass, false_fail, ..self })
        } else {
            Err(SprtError::ErrorRate)
        }
    }

    /// The logarithm of how much likelier the pairs are at the higher lead than at the lower.
    pub fn log_likelihood_ratio(&self, pairs: Pairs) -> f64 {
        pairs.evidence_against(share_of(self.elo0)) - pairs.evidence_against(share_of(self.elo1))
    }

    /// The ratios at which the test fails and passes.
    pub fn bounds(&self) -> [f64; 2] {
        let Sprt { false_pass, false_fail, .. } = self;
        [(false_fail / (1.0 - false_pass)).ln(), ((1.0 - false_fail) / false_pass).ln()]
    }

    /// The conclusion, if the pairs allow one.
    pub fn verdict(&self, pairs: Pairs) -> Option<Verdict> {
        let [fail, pass] = self.bounds();
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= pass => Some(Verdict::Passed),
            ratio if ratio <= fail => Some(Verdict::Failed),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Sprt, SprtError> {
        let (elo0, elo1) = text.split_once(',').ok_or(SprtError::Leads)?;
        let parse = |elo: &str| elo.trim().parse().map_err(|_| SprtError::Leads);
        Sprt::new(parse(elo0)?, parse(elo1)?)
    }
}

/// The error for settings that make no [`Sprt`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SprtError {
    /// The two leads are not numbers, not in order, or absurd.
    #[error("an SPRT takes a lower and a higher Elo lead within {MAX_ELO} of zero, such as 0,10")]
    Leads,
    /// An error rate is out of range.
    #[error("an SPRT's error rate lies above 0 and below 0.5")]
    ErrorRate,
}
