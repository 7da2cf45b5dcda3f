//! One seed for each piece of a job, so that it does not matter which thread or machine runs it.

/// The seed of piece number `index`. Neighbouring seeds and indices give unrelated results.
pub(crate) fn derive(seed: u64, index: u64) -> u64 {
    scramble(scramble(seed).wrapping_add(index))
}

/// One step of SplitMix64. It is spelled out because saved results depend on it never changing.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn nearby_seeds_share_no_piece() {
        let pieces = (0..100).flat_map(|seed| (0..100).map(move |index| derive(seed, index)));
        assert_eq!(pieces.collect::<HashSet<_>>().len(), 10_000);
    }
}
