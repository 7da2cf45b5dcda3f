//! A book of any format that is read can be checked and walked, and reads back from its own bytes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_core::{Game, Position, Score};
use reversi_search::book::{Book, Format};

fuzz_target!(|bytes: &[u8]| {
    Book::read(bytes).iter().for_each(exercise);

    // The right checksum takes the fuzzer past the reader of our own format.
    let Some((header, positions)) = bytes.split_at_checked(16) else { return };
    let positions = &positions[..positions.len().saturating_sub(4)];
    let file = [header, positions, &crc32fast::hash(positions).to_le_bytes()].concat();
    Book::read(&file[..]).iter().for_each(exercise);
});

fn exercise(book: &Book) {
    book.check();
    for line in book.lines(Position::START).chain([Game::default()]) {
        if let Some(chosen) = book.choose(&line, Score::ZERO, 0) {
            assert!(line.board().flips(chosen.square()).any());
        }
    }
    assert_eq!(&Book::read(&book.to_bytes()[..]).unwrap(), book);
    for format in [Format::Edax, Format::Egaroucid] {
        assert_eq!(Book::read(&book.to_bytes_as(format)[..]).unwrap().len(), book.len());
    }
}
