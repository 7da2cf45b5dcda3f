//! Finding the weights of a board from its configurations.

use super::{
    shapes::{self, PLACEMENTS, SHAPES},
    weights::StageWeights,
};
use crate::configurations::{Configurations, Groups};

pub(crate) static GROUPS: Groups = {
    let mut groups = Groups::NONE;
    let mut lane = 0;
    while lane < PLACEMENTS.len() {
        groups.place(lane, SHAPES[PLACEMENTS[lane].shape], PLACEMENTS[lane].symmetry);
        lane += 1;
    }
    groups
};

const OFFSETS: [usize; PLACEMENTS.len()] = {
    let mut offsets = [0; PLACEMENTS.len()];
    let mut lane = 0;
    while lane < PLACEMENTS.len() {
        offsets[lane] = shapes::offset(PLACEMENTS[lane].shape);
        lane += 1;
    }
    offsets
};

/// Where a placement's weight stands in a table of all shapes.
#[inline(always)]
pub(super) fn slot(discs: &Configurations, lane: usize) -> usize {
    OFFSETS[lane] + usize::from(discs.0[lane])
}

/// The sum of the placements' weights.
#[inline(always)]
pub(super) fn sum(discs: &Configurations, table: &StageWeights) -> i32 {
    // Reading the lanes back from memory is much quicker than prying them out of vectors.
    let discs = std::hint::black_box(discs);
    // Short loops are unrolled, which makes their offsets constants.
    macro_rules! eights {
        ($($first:literal)*) => { 0 $(+ sum_of_eight::<$first>(discs, table))* };
    }
    eights!(0 8 16 24 32 40 48 56)
}

#[inline(always)]
fn sum_of_eight<const FIRST: usize>(discs: &Configurations, table: &StageWeights) -> i32 {
    let mut sum = 0;
    for lane in FIRST..PLACEMENTS.len().min(FIRST + 8) {
        sum += i32::from(table[slot(discs, lane)]);
    }
    sum
}
