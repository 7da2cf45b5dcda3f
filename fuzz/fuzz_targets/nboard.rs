//! No NBoard input ends the engine with an error.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| reversi_fuzz::serve("nboard", bytes));
