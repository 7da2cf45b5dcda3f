//! Whatever is read in any record format is written in every other, and reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_core::{record::AnyRecord, sized::Size};
use reversi_formats::{Entry, Format, InputFormat, Reader};

const FORMATS: [Format; 5] =
    [Format::Transcript, Format::Obf, Format::Ggf, Format::Pgn, Format::Sgf];

const NAMED: [&str; 8] = ["transcript", "wrapped", "diagram", "ggf", "pgn", "sgf", "csv", "wthor"];

fuzz_target!(|bytes: &[u8]| {
    let named = NAMED[bytes.len() % NAMED.len()].parse::<InputFormat>().unwrap();
    let ten = Size::new(10).unwrap();
    for (size, format) in [(Size::STANDARD, None), (ten, None), (Size::STANDARD, Some(named))] {
        for entry in Reader::new(bytes).with_format(format).of_any_size(size) {
            match entry {
                Ok(entry) => FORMATS.iter().for_each(|&format| check_round_trip(&entry, format)),
                Err(error) => assert!(!error.to_string().is_empty()),
            }
        }
    }
});

fn check_round_trip(entry: &Entry<AnyRecord>, format: Format) {
    let text = match &entry.record {
        AnyRecord::Standard(record) => format.display(record, &entry.tags).to_string(),
        AnyRecord::Other(record) => match format.display_sized(record, &entry.tags) {
            Some(written) => written.to_string(),
            None => return,
        },
    };
    let read = Vec::from_iter(Reader::new(text.as_bytes()).of_any_size(Size::STANDARD));
    let [Ok(again)] = &read[..] else { panic!("{text} reads as {read:?}") };
    assert_eq!(squares(&again.record), squares(&entry.record), "{text}");
}

/// The last position without its side to move, which a pass at the end may change.
fn squares(record: &AnyRecord) -> String {
    let mut position = match record {
        AnyRecord::Standard(record) => record.position().to_string(),
        AnyRecord::Other(record) => record.position().to_string(),
    };
    position.pop();
    position
}
