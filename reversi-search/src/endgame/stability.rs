//! Giving up on a board because too many of the opponent's discs can never be flipped.

use reversi_core::{Board, simd::Kernel};

/// The most that the mover can get, if the opponent's stable discs hold that to `alpha`.
#[inline(always)]
pub(crate) fn stability_cutoff(
    kernel: impl Kernel,
    board: Board,
    empties: u32,
    alpha: i32,
) -> Option<i32> {
    // Finding stable discs is slow, and seldom finds enough unless the mover needs a clear
    // win and the opponent has a disc to spare for every empty square.
    let (needed, empties) = ((64 - alpha) / 2, empties as i32);
    if (alpha < 2 * empties - 4) | ((board.opponent().count() as i32) < needed + empties) {
        return None;
    }
    let ceiling = 64 - 2 * kernel.quick_stable_discs(board.swapped()).count() as i32;
    (ceiling <= alpha).then_some(ceiling)
}
