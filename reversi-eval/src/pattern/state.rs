use reversi_core::{Board, Step};

use super::{
    shapes::{self, PLACEMENTS, SHAPES},
    weights::Table,
};
use crate::configurations::{Configurations, Groups};

/// What [`Patterns`](super::Patterns) and [`AnyEvaluator`](crate::AnyEvaluator) remember about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct PatternState(pub(crate) Configurations);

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

impl PatternState {
    #[inline(always)]
    pub(super) fn new(board: &Board) -> PatternState {
        PatternState(GROUPS.read(board))
    }

    #[inline(always)]
    pub(super) fn after(&self, step: &Step) -> PatternState {
        PatternState(GROUPS.advance(&self.0, step))
    }

    /// Where a placement's weight stands in a table of all shapes.
    #[inline(always)]
    pub(super) fn slot(&self, lane: usize) -> usize {
        OFFSETS[lane] + usize::from(self.0.0[lane])
    }

    /// The sum of the placements' weights.
    #[inline(always)]
    pub(super) fn sum(&self, table: &Table) -> i32 {
        // Reading the lanes back from memory is much quicker than prying them out of vectors.
        let state = std::hint::black_box(self);
        // Short loops are unrolled, which makes their offsets constants.
        macro_rules! eights {
            ($($first:literal)*) => { 0 $(+ state.sum_of_eight::<$first>(table))* };
        }
        eights!(0 8 16 24 32 40 48 56)
    }

    #[inline(always)]
    fn sum_of_eight<const FIRST: usize>(&self, table: &Table) -> i32 {
        let mut sum = 0;
        for lane in FIRST..PLACEMENTS.len().min(FIRST + 8) {
            sum += i32::from(table[self.slot(lane)]);
        }
        sum
    }
}
