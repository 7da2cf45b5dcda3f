use std::{fmt, str::FromStr};

/// How boldly a search skips lines that look hopeless, from 0 (off) to 5. The default is 4.
///
/// A bolder search reaches a depth sooner and overlooks more. It needs an
/// evaluator with an [error model](reversi_core::Evaluator::deviation); with any
/// other, the search is full width at every level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Selectivity(pub(crate) u8);

impl Selectivity {
    /// Full width: the result is that of minimax.
    pub const OFF: Selectivity = Selectivity(0);
    /// The boldest level.
    pub const MAX: Selectivity = Selectivity(5);

    /// The selectivity of a level.
    ///
    /// # Errors
    ///
    /// Above level 5.
    pub fn new(level: u8) -> Result<Selectivity, SelectivityError> {
        if level <= Selectivity::MAX.0 { Ok(Selectivity(level)) } else { Err(SelectivityError(())) }
    }

    /// The level, from 0 to 5.
    pub fn get(self) -> u8 {
        self.0
    }

    /// The level for a search that goes to a depth however long that takes. A shallow
    /// one is over in milliseconds anyway, so bold pruning would only cost accuracy.
    pub(crate) fn for_depth(depth: u32) -> Selectivity {
        match depth {
            ..=12 => Selectivity(1),
            13..=15 => Selectivity(2),
            16..=17 => Selectivity(3),
            _ => Selectivity::default(),
        }
    }

    /// The level that a selective solve ends on. Its whole numbers look like the truth,
    /// so it prunes less than the estimates before it.
    pub(crate) fn for_solving(self) -> Selectivity {
        Selectivity(self.0.saturating_sub(2).max(self.0.min(1)))
    }

    /// By how many hundredths of a standard deviation a shallow search must miss the window.
    #[inline(always)]
    pub(crate) fn required_miss(self) -> i32 {
        [0, 260, 200, 150, 110, 80][usize::from(self.0)]
    }
}

impl Default for Selectivity {
    /// Level 4.
    fn default() -> Selectivity {
        Selectivity(4)
    }
}

impl fmt::Display for Selectivity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Selectivity::OFF { f.pad("off") } else { self.0.fmt(f) }
    }
}

impl FromStr for Selectivity {
    type Err = SelectivityError;

    fn from_str(text: &str) -> Result<Selectivity, SelectivityError> {
        if text.eq_ignore_ascii_case("off") {
            return Ok(Selectivity::OFF);
        }
        Selectivity::new(text.parse().map_err(|_| SelectivityError(()))?)
    }
}

/// The error for a number that is no [`Selectivity`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a selectivity is `off` or a level from 0 to 5")]
pub struct SelectivityError(());
