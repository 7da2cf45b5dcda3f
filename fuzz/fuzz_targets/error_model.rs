//! An error model that is read can guide a selective search.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_eval::{Calibrated, ErrorModel, Linear};
use reversi_fuzz::{search_with, with_checksum};

fuzz_target!(|bytes: &[u8]| {
    let _ = ErrorModel::from_bytes(&with_checksum(bytes))
        .map(|model| search_with(Calibrated::new(Linear::classic(), model)));
});
