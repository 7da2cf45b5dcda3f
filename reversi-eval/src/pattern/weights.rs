//! The stored weights, and the lookup tables that are made from them.

use std::sync::OnceLock;

use super::layout::{self, PatternLayout, SLOTS};
use crate::correction;

/// The scale of stored weights. Finer ones would only make the file larger.
const STORED_PER_DISC: i32 = 32;

/// A weight for every slot. The padding lets any 16-bit index past any offset
/// stay in bounds, so the compiler drops the checks.
pub(super) type StageWeights = [i16; SLOTS + (1 << 16)];

pub(super) struct Weights {
    layout: PatternLayout,
    /// By stage, then by which of a class's four weights, then by class.
    stored: Vec<i16>,
    /// There is a table for each number of empty squares. Each takes a millisecond and a megabyte, so it is made on first use.
    tables: [OnceLock<Box<StageWeights>>; 65],
}

impl Weights {
    pub(super) fn stored_len(layout: &PatternLayout) -> usize {
        PatternLayout::STAGES.len() * 4 * layout.classes()
    }

    pub(super) fn new(layout: PatternLayout, stored: Vec<i16>) -> Weights {
        debug_assert_eq!(stored.len(), Weights::stored_len(&layout));
        Weights { layout, stored, tables: [const { OnceLock::new() }; 65] }
    }

    pub(super) fn round(
        layout: PatternLayout,
        weights: impl Fn(usize, usize) -> [f32; 4],
    ) -> Weights {
        let mut stored = Vec::with_capacity(Weights::stored_len(&layout));
        for stage in 0..PatternLayout::STAGES.len() {
            for part in 0..4 {
                let discs = (0..layout.classes()).map(|class| weights(class, stage)[part]);
                stored.extend(discs.map(|discs| (discs * STORED_PER_DISC as f32).round() as i16));
            }
        }
        Weights::new(layout, stored)
    }

    pub(super) fn get(&self, class: usize, stage: usize) -> Option<[f32; 4]> {
        let classes = self.layout.classes();
        let part = |part| f32::from(self.stored[(4 * stage + part) * classes + class]);
        (class < classes && stage < PatternLayout::STAGES.len())
            .then(|| [0, 1, 2, 3].map(|index| part(index) / STORED_PER_DISC as f32))
    }

    pub(super) fn stored(&self) -> &[i16] {
        &self.stored
    }

    #[inline(always)]
    pub(super) fn table(&self, empties: u32) -> &StageWeights {
        self.tables[empties as usize].get_or_init(|| self.make_table(empties))
    }

    #[cold]
    fn make_table(&self, empties: u32) -> Box<StageWeights> {
        let (place, classes) = (PatternLayout::stage_of(empties), self.layout.classes());
        let stage = (place as usize).min(PatternLayout::STAGES.len() - 2);
        let scale = f32::from(correction::PER_DISC) / STORED_PER_DISC as f32;
        let far = scale * (place - stage as f32);
        let near = scale - far;
        let blended = |part: usize| {
            let at = |stage: usize| &self.stored[(4 * stage + part) * classes..][..classes];
            at(stage)
                .iter()
                .zip(at(stage + 1))
                .map(move |(&a, &b)| near * f32::from(a) + far * f32::from(b))
        };
        let parity = layout::parity(empties) as f32;
        let combined = |plain, with_parity| {
            blended(plain).zip(blended(with_parity)).map(|(a, b)| (a + parity * b) as i16)
        };
        let by_class: Vec<(i16, i16)> = combined(0, 3).zip(combined(1, 2)).collect();

        let mut table = vec![0; size_of::<StageWeights>() / size_of::<i16>()];
        for (weight, membership) in table.iter_mut().zip(self.layout.memberships()) {
            let (to_owner, to_mover) = by_class[membership.class()];
            *weight = to_mover.saturating_add(to_owner.saturating_mul(membership.sign() as i16));
        }
        table.try_into().expect("the lengths are equal")
    }
}
