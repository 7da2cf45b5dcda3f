//! Pattern weights that are read can guide a selective search.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_eval::Patterns;
use reversi_fuzz::{search_with, with_checksum};

fuzz_target!(|bytes: &[u8]| {
    let _ = Patterns::from_bytes(&with_checksum(bytes)).map(search_with);
});
