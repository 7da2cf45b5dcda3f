//! The games of a match that are read can be summed up and saved again.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_lab::arena::{GameWriter, Merger};

fuzz_target!(|bytes: &[u8]| {
    let mut merger = Merger::default();
    let _faults = merger.read(bytes);
    let Some(header) = merger.header() else { return };
    let tally = merger.results().between(0, 1);
    assert!(tally.share().is_none_or(|share| (0.0..=1.0).contains(&share)));

    let mut saved = Vec::new();
    let mut writer = GameWriter::new(&mut saved, header.clone());
    merger.games().for_each(|record| writer.write(&record).unwrap());
    let mut again = Merger::default();
    let errors = again.read(&saved[..]);
    assert!(errors.is_empty() || saved.is_empty(), "{errors:?}");
    assert_eq!(again.results().games(), merger.results().games());
});
