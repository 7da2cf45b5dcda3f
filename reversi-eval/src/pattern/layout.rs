//! Which configurations share their weights.

use std::fmt;

use reversi_core::{Board, Symmetry, simd::Kernel};

use super::{
    access,
    shapes::{self, PLACEMENTS, SHAPES},
    state::{self, GROUPS},
};
use crate::configurations;

/// The slots of the access features follow those of the shapes.
pub(super) const ACCESS_OFFSET: usize = shapes::offset(SHAPES.len());
pub(super) const SLOTS: usize = ACCESS_OFFSET + access::SLOTS;

/// The structure of the [`Patterns`](super::Patterns) model, for a trainer such as that of `reversi-lab`.
///
/// Configurations that differ only by symmetry or by swapping the sides form a
/// *class*. At each of the [`STAGES`](PatternLayout::STAGES) a class has four
/// weights, which blend linearly between stages:
///
/// 1. what the configuration is worth to its owner, whoever is to move;
/// 2. what it is worth to have the move there;
/// 3. what it is worth to have the last move of the game;
/// 4. how much more the owner gets when the mover also has the last move.
///
/// So every board that shows a class, in either colour, teaches all four.
#[derive(Clone)]
pub struct PatternLayout {
    memberships: Vec<Membership>,
    classes: usize,
}

/// A slot's class above the low two bits, which hold its sign plus 1.
#[derive(Clone, Copy)]
pub(super) struct Membership(u32);

impl Membership {
    fn new(class: usize, sign: i32) -> Membership {
        Membership((class as u32) << 2 | (sign + 1) as u32)
    }

    #[inline(always)]
    pub(super) fn class(self) -> usize {
        (self.0 >> 2) as usize
    }

    /// 1 if the mover is the owner, -1 if the opponent is, and 0 if the two stand alike.
    #[inline(always)]
    pub(super) fn sign(self) -> i32 {
        (self.0 & 3) as i32 - 1
    }
}

impl PatternLayout {
    /// The numbers of empty squares at which weights are stored.
    pub const STAGES: &[u32] = &[4, 10, 15, 20, 26, 33, 42, 56];

    /// Works out the classes, which takes a few milliseconds.
    pub fn new() -> PatternLayout {
        let mut layout = PatternLayout { memberships: Vec::with_capacity(SLOTS), classes: 0 };
        for shape in 0..SHAPES.len() {
            let least = least_images(shape);
            layout.add_table(least.len(), |slot| {
                (least[slot].into(), least[least.len() - 1 - slot].into())
            });
        }
        layout.add_table(access::SLOTS, |slot| (slot, access::swapped(slot)));
        layout
    }

    /// Where a board stands among the stages: 1.5 is halfway from the second to the third.
    pub fn stage_of(empties: u32) -> f32 {
        let part_passed =
            |pair: &[u32]| (empties as f32 - pair[0] as f32) / (pair[1] - pair[0]) as f32;
        PatternLayout::STAGES.windows(2).map(|pair| part_passed(pair).clamp(0.0, 1.0)).sum()
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// Appends each class that a board shows, with the factors of its four weights.
    /// The board's score is the sum of all these products.
    #[inline(always)]
    pub fn describe<K: Kernel>(
        &self,
        kernel: K,
        board: &Board,
        terms: &mut Vec<(usize, [f32; 4])>,
    ) {
        let discs = GROUPS.read(board);
        let parity = parity(board.empties().count()) as f32;
        let factors = [-1.0, 0.0, 1.0].map(|sign| [sign, 1.0, parity, sign * parity]);
        let term = |slot: usize| {
            let membership = self.memberships[slot];
            (membership.class(), factors[(membership.sign() + 1) as usize])
        };
        terms.extend((0..PLACEMENTS.len()).map(|lane| term(state::slot(&discs, lane))));
        terms.extend(access::slots(kernel, *board).map(|slot| term(ACCESS_OFFSET + slot)));
    }

    pub(super) fn memberships(&self) -> &[Membership] {
        &self.memberships
    }

    /// `firsts` gives the first slot that is like a slot, and the first that is like it with the sides swapped.
    fn add_table(&mut self, slots: usize, firsts: impl Fn(usize) -> (usize, usize)) {
        let start = self.memberships.len();
        for slot in 0..slots {
            let (alike, swapped) = firsts(slot);
            let class = if alike.min(swapped) == slot {
                self.classes += 1;
                self.classes - 1
            } else {
                self.memberships[start + alike.min(swapped)].class()
            };
            self.memberships.push(Membership::new(class, alike.cmp(&swapped) as i32));
        }
    }
}

/// 1 if the mover has the last move unless somebody passes, and otherwise -1.
#[inline(always)]
pub(super) fn parity(empties: u32) -> i32 {
    2 * (empties % 2) as i32 - 1
}

/// For each configuration of a shape, the least one that a symmetry turns it into.
fn least_images(shape: usize) -> Vec<u16> {
    let squares = SHAPES[shape];
    let mut least = vec![u16::MAX; shapes::configurations(shape)];
    for symmetry in Symmetry::ALL {
        let new_digit = |square: &reversi_core::Square| {
            squares.iter().position(|&s| s == square.transform(symmetry))
        };
        let Some(digits) = squares.iter().map(new_digit).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let images = configurations::permuted(&digits, 3);
        least.iter_mut().zip(images).for_each(|(least, image)| *least = image.min(*least));
    }
    least
}

impl Default for PatternLayout {
    fn default() -> PatternLayout {
        PatternLayout::new()
    }
}

impl fmt::Debug for PatternLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternLayout").field("classes", &self.classes).finish_non_exhaustive()
    }
}
