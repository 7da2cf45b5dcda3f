//! The configuration of every placed shape, kept up to date move by move.
//!
//! A configuration is a number in base 3 with a digit for each square: 0 for
//! the opponent, 1 for empty and 2 for the mover. Changing sides then mirrors
//! it around the empty configuration, so one set of weights serves both colours.

use reversi_core::{Board, Square, Step};

use super::{
    shapes::{self, LANES, PLACEMENTS},
    weights::Table,
};

/// What [`Patterns`](super::Patterns) remembers about a board.
// The loops over all lanes compile to a few vector instructions each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct PatternState([u16; LANES]);

/// What one more in the digit of each square adds to each lane. The last is for no square.
static DIGITS: [PatternState; 65] = {
    let mut table = [const { PatternState([0; LANES]) }; 65];
    let mut lane = 0;
    while lane < PLACEMENTS.len() {
        let mut digit = 0;
        while digit < PLACEMENTS[lane].len() {
            table[PLACEMENTS[lane].square(digit).index()].0[lane] = 3u16.pow(digit as u32);
            digit += 1;
        }
        lane += 1;
    }
    table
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
    const EMPTY: PatternState = {
        let mut lanes = [0; LANES];
        let mut lane = 0;
        while lane < PLACEMENTS.len() {
            lanes[lane] = (shapes::configurations(PLACEMENTS[lane].shape) / 2) as u16;
            lane += 1;
        }
        PatternState(lanes)
    };

    #[inline(always)]
    pub(crate) fn new(board: &Board) -> PatternState {
        let mut state = PatternState::EMPTY;
        for square in board.mover() {
            state.add(&DIGITS[square.index()], 1);
        }
        for square in board.opponent() {
            state.add(&DIGITS[square.index()], -1);
        }
        state
    }

    #[inline(always)]
    pub(crate) fn after(&self, step: &Step) -> PatternState {
        let mut state = PatternState([0; LANES]);
        let mut flips = step.flips().0;
        loop {
            // Most moves flip no more than this, which makes the loop predictable.
            for _ in 0..4 {
                state.add(&DIGITS[flips.trailing_zeros() as usize], -2);
                flips &= flips.wrapping_sub(1);
            }
            if flips == 0 {
                break;
            }
        }
        state.add(&DIGITS[step.played().square().map_or(64, Square::index)], -1);
        state.add(&PatternState::EMPTY, 2);
        state.add(self, -1);
        state
    }

    /// Where a placement's weight stands in a table of all shapes.
    #[inline(always)]
    pub(super) fn slot(&self, lane: usize) -> usize {
        OFFSETS[lane] + usize::from(self.0[lane])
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

    #[inline(always)]
    fn add(&mut self, other: &PatternState, times: i16) {
        for (lane, other) in self.0.iter_mut().zip(&other.0) {
            *lane = lane.wrapping_add(other.wrapping_mul(times as u16));
        }
    }
}
