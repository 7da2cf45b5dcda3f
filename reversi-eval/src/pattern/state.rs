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

/// What one more in the digit of each square adds to each lane.
static DIGITS: [PatternState; 64] = {
    let mut table = [const { PatternState([0; LANES]) }; 64];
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
            state.add(square, 1);
        }
        for square in board.opponent() {
            state.add(square, -1);
        }
        state
    }

    #[inline(always)]
    pub(crate) fn after(&self, step: &Step) -> PatternState {
        let mut state = self.clone();
        for (lane, empty) in state.0.iter_mut().zip(PatternState::EMPTY.0) {
            *lane = (2 * empty).wrapping_sub(*lane);
        }
        if let Some(square) = step.played().square() {
            state.add(square, -1);
        }
        for square in step.flips() {
            state.add(square, -2);
        }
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
        // Short loops are unrolled, which makes their offsets constants.
        macro_rules! eights {
            ($($first:literal)*) => { 0 $(+ self.sum_of_eight::<$first>(table))* };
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
    fn add(&mut self, square: Square, amount: i16) {
        for (lane, digit) in self.0.iter_mut().zip(&DIGITS[square.index()].0) {
            *lane = lane.wrapping_add(digit.wrapping_mul(amount as u16));
        }
    }
}
