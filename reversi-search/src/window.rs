//! The scores that the root of a search must tell apart.

use reversi_core::DiscDiff;

use crate::{Bound, mtdf::STEP, units::DISC};

/// A score at or beyond either end need only be a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

impl Window {
    /// Only a draw lies inside this window.
    pub(crate) const OUTCOME: Window = Window { alpha: -STEP, beta: STEP };

    pub(crate) fn between(alpha: DiscDiff, beta: DiscDiff) -> Window {
        Window { alpha: alpha.get() * DISC, beta: beta.get().max(alpha.get() + 1) * DISC }
    }

    /// The window within ± a value that is beyond every score of a board.
    pub(crate) fn within(self, infinity: i32) -> Window {
        Window {
            alpha: self.alpha.clamp(-infinity, infinity - DISC),
            beta: self.beta.clamp(DISC - infinity, infinity),
        }
    }

    pub(crate) fn bound_of(self, score: i32) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

impl Default for Window {
    /// Every score lies inside it.
    fn default() -> Window {
        Window { alpha: i32::MIN, beta: i32::MAX }
    }
}
