//! No GTP input ends the engine with an error.

#![no_main]

use std::io;

use libfuzzer_sys::fuzz_target;
use reversi_protocol::gtp::Server;
use reversi_search::player::SearchPlayer;

fuzz_target!(|bytes: &[u8]| {
    let (searcher, limits) = reversi_fuzz::small_search();
    Server::new(SearchPlayer::new(searcher, limits)).serve(bytes, io::sink(), io::sink()).unwrap();
});
