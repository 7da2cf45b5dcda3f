//! A book that is read can be checked and walked, and reads back from its own bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_core::{Game, Position, Score};
use reversi_search::book::Book;

fuzz_target!(|bytes: &[u8]| {
    let _ = Book::read(bytes);

    // The right checksum takes the fuzzer past the reader.
    let Some((header, positions)) = bytes.split_at_checked(16) else { return };
    let positions = &positions[..positions.len().saturating_sub(4)];
    let file = [header, positions, &crc32fast::hash(positions).to_le_bytes()].concat();
    if let Ok(book) = Book::read(&file[..]) {
        book.check();
        for line in book.lines(Position::START).chain([Game::default()]) {
            if let Some(chosen) = book.choose(&line, Score::ZERO, 0) {
                assert!(line.board().flips(chosen.square()).any());
            }
        }
        assert_eq!(Book::read(&book.to_bytes()[..]).unwrap(), book);
    }
});
