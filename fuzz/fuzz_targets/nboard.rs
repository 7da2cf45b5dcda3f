//! No NBoard input ends the engine with an error.

#![no_main]

use std::io::{self, Cursor};

use libfuzzer_sys::fuzz_target;
use reversi_protocol::nboard::Server;

fuzz_target!(|bytes: &[u8]| {
    let (searcher, limits) = reversi_fuzz::small_search();
    let input = Cursor::new(bytes.to_vec());
    Server::new(searcher, limits).serve(input, io::sink(), io::sink()).unwrap();
});
