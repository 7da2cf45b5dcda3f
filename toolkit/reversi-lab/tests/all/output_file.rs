//! Writers that meet at one file.

use std::{fs, thread};

use reversi_lab::OutputFile;

#[test]
fn writers_at_once_never_mix_or_fail() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("file");
    thread::scope(|scope| {
        for writer in 1..=4u8 {
            scope.spawn(move || {
                for _ in 0..25 {
                    OutputFile::replace(path, &vec![writer; 1000 * usize::from(writer)]).unwrap();
                    let seen = fs::read(path).unwrap();
                    assert!(seen == vec![seen[0]; 1000 * usize::from(seen[0])]);
                }
            });
        }
    });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
