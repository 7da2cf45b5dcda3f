//! MTD(f): finding a final score by null-window searches alone, starting from a guess.

use std::ops::Range;

use crate::{
    stop::Stopped,
    units::{DISC, MAX},
};

/// Final scores are even.
pub(crate) const STEP: i32 = 2 * DISC;

/// The alpha of the null window that tests whether a final score is above `floor`.
pub(crate) fn even_alpha(floor: i32) -> i32 {
    floor.clamp(-MAX, MAX - STEP).div_euclid(STEP) * STEP
}

/// A final score of at most ± `wipe_out`, or a bound on it if it is outside the open `window`.
///
/// `test(alpha)` gives a lower bound above an even `alpha`, or an upper bound that is not above it.
pub(crate) fn mtdf(
    guess: i32,
    window: Range<i32>,
    wipe_out: i32,
    mut test: impl FnMut(i32) -> Result<i32, Stopped>,
) -> Result<i32, Stopped> {
    let round_down = |score: i32| score.div_euclid(STEP) * STEP;
    let (floor, ceiling) = (round_down(window.start), -round_down(-window.end));
    let (mut lower, mut upper) = (-wipe_out, wipe_out);
    let mut alpha = round_down(guess);
    let mut tests = 0;
    while lower < upper && lower < ceiling && upper > floor {
        alpha = alpha.clamp(lower.max(floor), upper.min(ceiling) - STEP);
        let score = test(alpha)?;
        // A guess that keeps failing the same way was far off, so take longer strides.
        let stride = if lower > -wipe_out && upper < wipe_out { 0 } else { tests / 2 * STEP };
        tests += 1;
        if score > alpha {
            (lower, alpha) = (score, score + stride);
        } else {
            (upper, alpha) = (score, score - STEP - stride);
        }
    }
    Ok(if upper <= floor { upper } else { lower })
}
