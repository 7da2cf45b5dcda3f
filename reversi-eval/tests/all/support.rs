use proptest::{prelude::*, test_runner::RngSeed};
use reversi_core::{Bitboard, Board, Score};
use reversi_eval::ErrorModel;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub(crate) fn any_board() -> impl Strategy<Value = Board> {
    (any::<[u64; 4]>(), 0..4usize).prop_map(|([a, b, c, movers], density)| {
        let occupied = [a & b, a, a | b, a | b | c][density];
        Board::new(Bitboard(occupied & movers), Bitboard(occupied & !movers)).unwrap()
    })
}

/// Searches that are a fifth too timid, underrate the last move by half a disc
/// and swing by a disc either way, with a random part of known size.
pub(crate) fn synthetic_model(repeats: usize) -> ErrorModel {
    let pairs = (12..50).flat_map(|empties| {
        let depths = (1..8).chain((empties < 20).then_some(empties));
        depths.flat_map(move |deep| (0..deep.min(8)).map(move |shallow| (empties, shallow, deep)))
    });
    let measurements = pairs.flat_map(|(empties, shallow, deep)| {
        let odd = |number: u32| f64::from(number % 2) * 2.0 - 1.0;
        let search = move |depth: u32, truth: f64| {
            let flawed = (truth + odd(depth) - 0.5 * odd(empties)) / 1.25;
            (depth, Score::from_discs(if depth == empties { truth } else { flawed }))
        };
        let spread = if deep == empties { 5.0 } else { f64::from(deep - shallow).sqrt() };
        [(9.0, spread), (9.0, -spread), (-9.0, spread), (-9.0, -spread)]
            .map(|(value, error)| (empties, [search(shallow, value), search(deep, value + error)]))
    });
    ErrorModel::fit(&Vec::from_iter(measurements).repeat(repeats)).unwrap()
}

/// A weight file with its length and checksum put right.
pub(crate) fn with_checksum(mut file: Vec<u8>) -> Vec<u8> {
    let checks = [file.len() as u32 - 20, crc32fast::hash(&file[20..])].map(u32::to_le_bytes);
    file[12..20].copy_from_slice(checks.as_flattened());
    file
}
