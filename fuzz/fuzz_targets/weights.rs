//! Pattern weights that are read can guide a selective search.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_core::Board;
use reversi_eval::Patterns;
use reversi_search::{Limits, Options, Searcher};

fuzz_target!(|bytes: &[u8]| {
    // The right length and checksum take the fuzzer into the body.
    let Some((start, body)) = bytes.get(..12).zip(bytes.get(20..)) else {
        return assert!(Patterns::from_bytes(bytes).is_err());
    };
    let checks = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    if let Ok(patterns) = Patterns::from_bytes(&[start, checks.as_flattened(), body].concat()) {
        let mut searcher =
            Searcher::with_options(patterns, &Options::default().with_table_megabytes(0)).unwrap();
        assert!(
            searcher.search(Board::START, &Limits::default().with_depth(6)).best_move().is_some()
        );
    }
});
