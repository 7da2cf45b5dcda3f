//! Training data that is read can be fitted.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use reversi_eval::Linear;
use reversi_lab::train::{Dataset, Fit};

fuzz_target!(|bytes: &[u8]| {
    // The right checksum takes the fuzzer into the body.
    let Some((start, rest)) = bytes.get(..12).zip(bytes.get(16..)) else { return };
    let folder = tempfile::tempdir().unwrap();
    let file = [start, &crc32fast::hash(rest).to_le_bytes(), rest].concat();
    fs::write(folder.path().join("000000.samples"), file).unwrap();

    if let Ok(data) = Dataset::load([&folder])
        && !data.training().is_empty()
    {
        Fit::default().with_epochs(1).linear(&Linear::classic(), &data, |_| {}).unwrap();
    }
});
