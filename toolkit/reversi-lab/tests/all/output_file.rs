//! Writers that meet at one file.

use std::{
    fs,
    io::{ErrorKind, Write},
    thread,
};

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

#[test]
fn a_file_that_is_being_written_can_be_read_but_has_no_second_writer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let mut file = OutputFile::create(&path).unwrap();
    for (line, whole) in [("one\n", "one\n"), ("two\n", "one\ntwo\n")] {
        assert_eq!(OutputFile::create(&path).unwrap_err().kind(), ErrorKind::ResourceBusy);
        file.write_all(line.as_bytes()).and_then(|()| file.commit()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), whole);
        // Where locks are mandatory, one on the file itself would shut readers out.
        fs::File::open(&path).unwrap().try_lock().unwrap();
    }
    drop(file);
    OutputFile::create(&path).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_with_the_name_of_the_lock_keeps_its_content() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join(".file.lock");
    fs::write(&own, "mine").unwrap();
    OutputFile::replace(folder.path().join("file"), b"new").unwrap();
    assert_eq!(fs::read(own).unwrap(), b"mine");
}
