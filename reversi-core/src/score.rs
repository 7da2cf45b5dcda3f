use core::{fmt, ops};

/// The most squares that any board has, and so the largest margin.
const MAX_DISCS: i32 = 256;
const UNITS_PER_DISC: i32 = 100;

/// An exact difference in discs, as at the end of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DiscDiff(i16);

impl DiscDiff {
    /// A margin of this many discs, saturating at ±256.
    #[inline(always)]
    pub fn new(discs: i32) -> DiscDiff {
        DiscDiff(discs.clamp(-MAX_DISCS, MAX_DISCS) as i16)
    }

    /// The margin in discs.
    #[inline(always)]
    pub const fn get(self) -> i32 {
        self.0 as i32
    }
}

impl ops::Neg for DiscDiff {
    type Output = DiscDiff;

    #[inline(always)]
    fn neg(self) -> DiscDiff {
        DiscDiff(-self.0)
    }
}

impl fmt::Display for DiscDiff {
    /// The sign is always written, as in `+18` and `+0`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+}", self.0)
    }
}

/// The value of a position for the side to move, in discs and fractions of a disc.
///
/// It resolves a hundredth of a disc or better. Conversions and arithmetic saturate at ±256
/// discs, so any evaluator's output is a valid score.
///
/// ```
/// use reversi_core::{DiscDiff, Score};
///
/// assert_eq!(Score::from_discs(1.5).to_string(), "+1.50");
/// assert_eq!(Score::from_fixed(48, 32), Score::from_discs(1.5));
/// assert!(Score::from(DiscDiff::new(2)) > Score::from_discs(1.5));
/// assert_eq!(Score::from_discs(f64::NAN), Score::ZERO);
/// assert_eq!(Score::from_discs(1.5) - Score::from_discs(2.0), Score::from_discs(-0.5));
/// assert_eq!(Score::MAX + Score::MAX, Score::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

impl Score {
    /// An even position.
    pub const ZERO: Score = Score(0);
    /// The highest score.
    pub const MAX: Score = Score((MAX_DISCS * UNITS_PER_DISC) as i16);
    /// The lowest score.
    pub const MIN: Score = Score(-Score::MAX.0);

    /// The nearest score to this many discs. NaN becomes zero.
    #[inline]
    pub fn from_discs(discs: f64) -> Score {
        let units = discs * f64::from(UNITS_PER_DISC);
        Score::from_units((units + 0.5f64.copysign(units)) as i64)
    }

    /// The score in discs.
    #[inline]
    pub fn discs(self) -> f64 {
        f64::from(self.0) / f64::from(UNITS_PER_DISC)
    }

    /// `value / per_disc` discs, for code that counts in integers of its own scale.
    /// Rounds towards zero. A scale of 0 counts as 1.
    #[inline(always)]
    pub fn from_fixed(value: i32, per_disc: u16) -> Score {
        Score::from_units(i64::from(value) * i64::from(UNITS_PER_DISC) / i64::from(per_disc.max(1)))
    }

    /// The score in units of `1 / per_disc` discs, rounded towards zero.
    #[inline(always)]
    pub fn to_fixed(self, per_disc: u16) -> i32 {
        i32::from(self.0) * i32::from(per_disc) / UNITS_PER_DISC
    }

    #[inline(always)]
    fn from_units(units: i64) -> Score {
        Score(units.clamp(Score::MIN.0.into(), Score::MAX.0.into()) as i16)
    }
}

impl From<DiscDiff> for Score {
    #[inline(always)]
    fn from(diff: DiscDiff) -> Score {
        Score(diff.0 * UNITS_PER_DISC as i16)
    }
}

impl ops::Neg for Score {
    type Output = Score;

    #[inline(always)]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl ops::Add for Score {
    type Output = Score;

    #[inline(always)]
    fn add(self, other: Score) -> Score {
        Score::from_units(i64::from(self.0) + i64::from(other.0))
    }
}

impl ops::Sub for Score {
    type Output = Score;

    #[inline(always)]
    fn sub(self, other: Score) -> Score {
        self + -other
    }
}

impl fmt::Display for Score {
    /// The sign is always written, and two decimals unless a precision is given.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, decimals) = (f.width().unwrap_or(0), f.precision().unwrap_or(2));
        write!(f, "{:+width$.decimals$}", self.discs())
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score({self})")
    }
}
