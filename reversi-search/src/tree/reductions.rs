//! Late move reductions: a move that ranks low is searched less deep, unless it then looks good.

use super::{ordering::Candidate, scout::NullWindow};
use crate::{Selectivity, table::Draft};

/// Each pair takes one more move of depth off, from that rank on and in nodes at least that deep.
const STEPS: [(usize, u32); 2] = [(3, 4), (6, 7)];

/// Sets the reductions of ranked moves. Only a selective midgame search has any.
#[inline(always)]
pub(super) fn assign(window: NullWindow, candidates: &mut [Candidate], after_hash_move: bool) {
    let Draft { depth, selectivity } = window.draft;
    if window.is_endgame || selectivity == Selectivity::OFF {
        return;
    }
    for (rank, candidate) in (usize::from(after_hash_move)..).zip(candidates) {
        let steps = STEPS
            .iter()
            .filter(|&&(from_rank, from_depth)| rank >= from_rank && depth >= from_depth);
        candidate.reduction = steps.count() as u8;
    }
}
