//! The discs on many groups of squares, kept up to date move by move.
//!
//! A configuration is a number in base 3 with a digit for each square: 0 for
//! the opponent, 1 for empty and 2 for the mover. Changing sides then mirrors
//! it around the empty configuration, so one set of weights serves both colours.

use reversi_core::{Board, Square, Step, Symmetry};

/// The most groups of an evaluator. They fill whole vectors.
pub(crate) const LANES: usize = 64;

/// The state of the network and of the patterns: the discs on each of their groups of squares.
///
/// A loop over all of the groups compiles to a few vector instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Configurations(pub(crate) [u16; LANES]);

impl Configurations {
    const ZERO: Configurations = Configurations([0; LANES]);

    #[inline(always)]
    fn add(&mut self, other: &Configurations, times: i16) {
        for (lane, other) in self.0.iter_mut().zip(&other.0) {
            *lane = lane.wrapping_add(other.wrapping_mul(times as u16));
        }
    }
}

/// The groups of squares that an evaluator looks at, one in each lane.
#[derive(Clone)]
pub(crate) struct Groups {
    /// What one more in the digit of each square adds to each lane. The last is for no square.
    digits: [Configurations; 65],
    empty: Configurations,
}

impl Groups {
    pub(crate) const NONE: Groups =
        Groups { digits: [Configurations::ZERO; 65], empty: Configurations::ZERO };

    /// Gives a lane to a shape of at most ten squares, turned or mirrored.
    pub(crate) const fn place(&mut self, lane: usize, shape: &[Square], symmetry: Symmetry) {
        let mut digit = 0;
        while digit < shape.len() {
            let unit = 3u16.pow(digit as u32);
            self.digits[shape[digit].transform(symmetry).index()].0[lane] = unit;
            self.empty.0[lane] += unit;
            digit += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn read(&self, board: &Board) -> Configurations {
        let mut lanes = self.empty.clone();
        for square in board.mover() {
            lanes.add(&self.digits[square.index()], 1);
        }
        for square in board.opponent() {
            lanes.add(&self.digits[square.index()], -1);
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn advance(&self, parent: &Configurations, step: &Step) -> Configurations {
        let mut lanes = Configurations::ZERO;
        let mut flips = step.flips().0;
        loop {
            // Most moves flip no more than this, which makes the loop predictable.
            for _ in 0..4 {
                lanes.add(&self.digits[flips.trailing_zeros() as usize], -2);
                flips &= flips.wrapping_sub(1);
            }
            if flips == 0 {
                break;
            }
        }
        lanes.add(&self.digits[step.played().square().map_or(64, Square::index)], -1);
        lanes.add(&self.empty, 2);
        lanes.add(parent, -1);
        lanes
    }
}

/// What each number in a base turns into when its digits move to these places.
pub(crate) fn permuted(places: &[usize], base: u16) -> Vec<u16> {
    places.iter().fold(vec![0], |images, &place| {
        let values = (0..base).map(|digit| digit * base.pow(place as u32));
        values.flat_map(|value| images.iter().map(move |low| low + value)).collect()
    })
}
