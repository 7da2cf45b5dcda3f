//! Finding discs that can never be flipped.

use crate::{
    Bitboard,
    bitboard::{COLUMN_A, COLUMN_H},
    simd::rays::STEPS,
};

/// After this many rounds of growth, further ones seldom find a disc.
pub(crate) const QUICK_ROUNDS: u32 = 3;

pub(crate) fn stable_discs(own: u64, other: u64) -> u64 {
    let growth = Growth::new(own, other);
    let mut stable = stable_on_edges(own, other);
    loop {
        let grown = growth.round(stable);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

#[inline(always)]
pub(crate) fn quick_stable_discs(own: u64, other: u64) -> u64 {
    let growth = Growth::new(own, other);
    let seeds = stable_on_edges(own, other) | growth.round(0);
    (0..QUICK_ROUNDS).fold(seeds, |stable, _| growth.round(stable))
}

/// An inner disc is stable if it is held on every axis, by a full line or a stable neighbour.
struct Growth {
    inner: u64,
    /// The squares on full lines, in the order of [`STEPS`].
    full: [u64; 4],
}

impl Growth {
    #[inline(always)]
    fn new(own: u64, other: u64) -> Growth {
        let occupied = own | other;
        let full = [
            full_rows(occupied),
            full_diagonals(occupied, 7, COLUMN_H, COLUMN_A),
            full_columns(occupied),
            full_diagonals(occupied, 9, COLUMN_A, COLUMN_H),
        ];
        Growth { inner: own & !Bitboard::EDGES.0, full }
    }

    #[inline(always)]
    fn round(&self, stable: u64) -> u64 {
        let held = |axis: usize| self.full[axis] | stable << STEPS[axis] | stable >> STEPS[axis];
        stable | self.inner & held(0) & held(1) & held(2) & held(3)
    }
}

#[inline(always)]
fn full_rows(mut occupied: u64) -> u64 {
    for step in [1, 2, 4] {
        occupied &= occupied >> step;
    }
    (occupied & COLUMN_A) * 0xff
}

#[inline(always)]
fn full_columns(mut occupied: u64) -> u64 {
    for step in [8, 16, 32] {
        occupied &= occupied.rotate_left(step);
    }
    occupied
}

/// Spreads every empty square both ways along its diagonal. A shift up must
/// not land in `first_column`, nor a shift down in `last_column`.
#[inline(always)]
fn full_diagonals(occupied: u64, step: u32, first_column: u64, last_column: u64) -> u64 {
    let (mut up, mut down) = (!occupied, !occupied);
    let (mut up_reach, mut down_reach) = (!first_column, !last_column);
    for step in [step, 2 * step, 4 * step] {
        up |= up << step & up_reach;
        down |= down >> step & down_reach;
        up_reach &= up_reach << step;
        down_reach &= down_reach >> step;
    }
    !(up | down)
}

#[inline(always)]
pub(crate) fn stable_on_edges(own: u64, other: u64) -> u64 {
    let row = |shift: u32| {
        let (own, other) = ((own >> shift) as u8, (other >> shift) as u8);
        u64::from(STABLE_ON_EDGE[usize::from(own)][usize::from(other)]) << shift
    };
    let column = |shift: u32| {
        let (own, other) = (column_to_byte(own >> shift), column_to_byte(other >> shift));
        byte_to_column(STABLE_ON_EDGE[usize::from(own)][usize::from(other)]) << shift
    };
    row(0) | row(56) | column(0) | column(7)
}

#[inline(always)]
fn column_to_byte(bits: u64) -> u8 {
    ((bits & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Leaves out the two corners, whose copies would carry. The rows supply them.
#[inline(always)]
fn byte_to_column(byte: u8) -> u64 {
    (u64::from(byte & 0x7e) * 0x0002_0408_1020_4081) & COLUMN_A
}

/// For an edge holding `[own][other]`, the own discs that survive every way of filling it.
static STABLE_ON_EDGE: [[u8; 256]; 256] = {
    let mut table = [[0; 256]; 256];
    // Fuller edges come first, since each entry depends on those one move later.
    let mut occupied: usize = 256;
    while occupied > 0 {
        occupied -= 1;
        let mut own = occupied;
        loop {
            let other = occupied ^ own;
            let mut stable = own as u8;
            let mut empties = occupied ^ 0xff;
            while empties != 0 && stable != 0 {
                let disc = empties & empties.wrapping_neg();
                let (won, lost) = (edge_flips(own, other, disc), edge_flips(other, own, disc));
                stable &=
                    table[own | disc | won][other ^ won] & table[own ^ lost][other | disc | lost];
                empties ^= disc;
            }
            table[own][other] = stable;
            if own == 0 {
                break;
            }
            own = (own - 1) & occupied;
        }
    }
    table
};

const fn edge_flips(own: usize, other: usize, disc: usize) -> usize {
    let (mut left, mut right) = (disc << 1, disc >> 1);
    while left & other != 0 {
        left <<= 1;
    }
    while right & other != 0 {
        right >>= 1;
    }
    let leftward = if left & own != 0 { left - 2 * disc } else { 0 };
    let rightward = if right & own != 0 { disc - 2 * right } else { 0 };
    leftward | rightward
}
