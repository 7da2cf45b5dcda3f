use std::{fmt, str::FromStr};

use reversi_core::Rules;

use crate::{Certainty, Limits, Report, ScoredMove, Selectivity, units::DISC};

/// A preset strength, from 1 for a beginner to 30.
///
/// Level `n` looks `n` moves ahead. Up to level 10 it prunes nothing and solves
/// the last `2n` squares. Above that it prunes, and its solving reach grows more
/// slowly. Levels 1 to 5 also misjudge moves on purpose, since even one move of
/// lookahead beats most people.
///
/// ```
/// use reversi_search::{Level, Limits};
///
/// let limits = Limits::from(Level::new(12)?);
/// # Ok::<_, reversi_search::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The weakest level.
    pub const MIN: Level = Level(1);
    /// The strongest level, which takes minutes for a move.
    pub const MAX: Level = Level(30);

    /// The level of this number.
    ///
    /// # Errors
    ///
    /// Outside 1 to 30.
    pub fn new(number: u8) -> Result<Level, LevelError> {
        Some(Level(number))
            .filter(|level| (Level::MIN..=Level::MAX).contains(level))
            .ok_or(LevelError(()))
    }

    /// The level's number.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl From<Level> for Limits {
    fn from(Level(number): Level) -> Limits {
        /// The most discs by which each of the first levels overrates a move.
        const MISJUDGMENT: [u32; 5] = [40, 24, 14, 8, 4];

        let depth = u32::from(number);
        let limits = Limits::default().with_depth(depth);
        if depth <= 10 {
            let misjudgment = MISJUDGMENT.get(usize::from(number) - 1).copied().unwrap_or(0);
            Limits {
                misjudgment,
                ..limits.with_selectivity(Selectivity::OFF).with_exact_from(2 * depth)
            }
        } else {
            limits
                .with_selectivity(Selectivity::default())
                .with_exact_from(15 + depth / 2)
                .with_selective_from(depth + 10)
        }
    }
}

/// Reorders a report of all moves as a weak player would rank them. The error is
/// drawn from the board's `hash`, so that results repeat. A proof is left alone,
/// and so is a list of several moves, which must have the best first.
pub(crate) fn misjudge<B: Rules>(
    mut report: Report<B::Square>,
    board: B,
    limits: &Limits,
    hash: fn(B) -> u64,
) -> Report<B::Square> {
    if report.certainty != Certainty::Proved && limits.top_moves <= 1 {
        let apparent_score = |scored: &ScoredMove<_>| {
            let draw = board.play(scored.played).map_or(0, hash) >> 48;
            let error = (draw as i32 * limits.misjudgment as i32 * DISC) >> 16;
            scored.score.to_fixed(DISC as u16) + error
        };
        report.moves.sort_by_key(|scored| -apparent_score(scored));
        report.score = report.moves.first().map_or(report.score, ScoredMove::score);
    }
    report.moves.truncate(limits.top_moves.max(1));
    report
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        Level::new(text.parse().map_err(|_| LevelError(()))?)
    }
}

/// The error for a number that is no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from 1 to 30")]
pub struct LevelError(());
