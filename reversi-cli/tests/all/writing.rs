//! No command loses or damages a file, whatever happens while it writes.
#![cfg(unix)]

use std::{
    fs,
    io::Write,
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
    process::Command,
    thread,
    time::Instant,
};

use tempfile::{TempDir, tempdir};

use crate::support::{Run, command_in, in_shell, run_in, succeed, wait_until};

const MATCH: &str = "match greedy random --opening-moves 0 --eval discs --threads 1";
const DATA: &str = "train generate --out data --depth 1 --exact 4 --eval discs --games";
const BOOK: &str = "book learn f5d6 --book file --eval discs --depth 1";
const PROOF: &str =
    "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1";

/// Each writer as the commands that prepare it, its own, and the file that it writes.
/// `@` stands for a match, and `#` for making so many games of data.
fn writers() -> Vec<(Vec<String>, String, &'static str)> {
    let fit = "train fit --out file --epochs 1 --no-calibration data";
    let proof = format!("proof next dir {PROOF} --eval discs --threads 1");
    let writers: [(&[&str], &str, &'static str); 14] = [
        (&["show --svg file"], "show f5 --svg file", "file"),
        (&["show --svg file"], "analyze f5d6 --depth 2 --eval discs --svg file", "file"),
        (&["@ --save file"], "@ --games 400 --save file --overwrite", "file"),
        (
            &["@ --games 2 --save file", "@ --save more"],
            "merge file more --save file --overwrite",
            "file",
        ),
        (&[BOOK], "book learn c4e3f5 --book file --eval discs --depth 1", "file"),
        (&[BOOK], "book build c4e3f5 --book file --eval discs --depth 1", "file"),
        (&[BOOK], "book grow --positions 30 --book file --eval discs --depth 1", "file"),
        (&[BOOK], "book merge bundled --book file --eval discs --depth 1", "file"),
        (&[BOOK], "nboard --book file --eval discs --depth 1", "file"),
        (&["show --svg file"], "evolve --population 8 --generations 1 --out file", "file"),
        (&["# 10"], "# 200", "data/000000.samples"),
        (&["# 100", "show --svg file"], "train fit --linear classic --out file data", "file"),
        (
            &["# 3000", fit],
            "train calibrate --weights file --positions 400 --depth 4 --exact 10 data",
            "file",
        ),
        (&[], &proof, "dir/plan"),
    ];
    let expand = |line: &&str| line.replace('@', MATCH).replace('#', DATA);
    let expanded = writers
        .iter()
        .map(|(setup, line, file)| (setup.iter().map(expand).collect(), expand(line), *file));
    expanded.collect()
}

/// The content of a file without the times that a saved match has.
fn content(folder: &TempDir, name: &str) -> Option<Vec<u8>> {
    let bytes = fs::read(folder.path().join(name)).ok()?;
    let Ok(text) = str::from_utf8(&bytes) else { return Some(bytes) };
    let lines = text.split_inclusive('\n').map(|line| match line.split_once("\"seconds\"") {
        Some((game, times)) if times.ends_with("}\n") => game,
        _ => line,
    });
    Some(String::from_iter(lines).into())
}

fn copy_of(folder: &TempDir) -> TempDir {
    let copy = tempdir().unwrap();
    let source = folder.path().join(".");
    assert!(Command::new("cp").arg("-R").args([&source, copy.path()]).status().unwrap().success());
    copy
}

/// Starts a command after a line of shell.
fn start(folder: &TempDir, shell: &str, line: &str) -> std::process::Child {
    let mut child = in_shell(folder, shell, line).spawn().unwrap();
    // Only `nboard` reads this, and the others may have ended already.
    let _ = child.stdin.take().unwrap().write_all(b"move c4\nmove c3\nlearn\n");
    child
}

#[test]
fn a_full_disk_or_a_kill_leaves_the_old_file_or_the_new_one() {
    for (index, (setup, line, file)) in writers().into_iter().enumerate() {
        let original = tempdir().unwrap();
        setup.iter().for_each(|line| succeed(&original, line));
        let old = content(&original, file);

        let folder = copy_of(&original);
        let full = start(&folder, "trap '' XFSZ; ulimit -f 0", &line).wait_with_output().unwrap();
        let full = Run::from(full);
        assert!((full.stderr + &full.stdout).contains("too large"), "{line}");
        assert!(content(&folder, file) == old, "{line}");

        let started = Instant::now();
        assert!(start(&folder, ":", &line).wait_with_output().unwrap().status.success(), "{line}");
        let (time, new) = (started.elapsed(), content(&folder, file));
        assert!(new != old, "{line}");

        // The golden ratio spreads the moments over the run, differently for each command.
        for kill in 0..4 {
            let folder = copy_of(&original);
            let mut child = start(&folder, ":", &line);
            thread::sleep(time.mul_f64(((4 * index + kill) as f64 * 0.618).fract()));
            child.kill().and_then(|()| child.wait()).unwrap();
            assert!([&old, &new].contains(&&content(&folder, file)), "{line}");
        }
    }
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names = Vec::from_iter(entries.map(|name| name.into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_new_match_on_a_full_disk_keeps_its_whole_games() {
    let folder = tempdir().unwrap();
    let line = format!("{MATCH} --games 400 --save m");
    assert_eq!(start(&folder, "trap '' XFSZ; ulimit -f 8", &line).wait().unwrap().code(), Some(1));
    let merged = run_in(&folder, "merge m --json");
    assert!(merged.status == Some(0) && merged.json()[0]["games"].as_u64() > Some(4));
}

#[test]
fn a_match_that_plays_no_game_leaves_the_old_one() {
    let folder = tempdir().unwrap();
    succeed(&folder, &format!("{MATCH} --save m"));
    let old = content(&folder, "m");
    assert_eq!(run_in(&folder, "match greedy gtp:./missing --save m --overwrite").status, Some(1));
    assert_eq!((content(&folder, "m"), names(&folder)), (old, vec!["m".into()]));
}

#[test]
fn a_second_match_is_refused_and_the_next_save_clears_what_a_kill_left() {
    let folder = tempdir().unwrap();
    let endless = format!("{MATCH} --games 4000000000 --save m --overwrite");
    // The first match writes a new file in place, and the second replaces that.
    for busy in ["m", ".m.partial"] {
        let mut first = command_in(&folder, &endless).spawn().unwrap();
        wait_until(|| fs::metadata(folder.path().join(busy)).is_ok_and(|file| file.len() > 0));
        let second = run_in(&folder, &format!("{MATCH} --save m --overwrite"));
        first.kill().and_then(|()| first.wait()).unwrap();
        assert!(second.status == Some(1) && second.stderr.contains("another process"));
    }
    assert_eq!(names(&folder), [".m.lock", ".m.partial", "m"]);
    succeed(&folder, &format!("{MATCH} --save m --overwrite"));
    assert_eq!(names(&folder), ["m"]);
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("game"), "f5d6\n").unwrap();
    symlink("game", folder.path().join("link")).unwrap();
    succeed(&folder, BOOK);
    let book = content(&folder, "file");
    for (shell, line) in [
        (":", "analyze game --svg ./game"),
        (":", "show game --svg link"),
        ("exec < game", "show - --svg game"),
        (":", "match greedy random --openings game --save link --overwrite"),
        (":", "match greedy engine:book=file --save file --overwrite"),
        (":", "evolve --out tree --checkpoint ./tree"),
        (":", "book merge ./file --book file"),
        (":", "book merge file ./file --book other"),
    ] {
        let run = Run::from(start(&folder, shell, line).wait_with_output().unwrap());
        assert!(run.status == Some(1) && run.stdout.is_empty(), "{line}");
    }
    assert_eq!(
        (content(&folder, "game").unwrap(), content(&folder, "file")),
        (b"f5d6\n".into(), book)
    );
}

#[test]
fn links_pipes_and_standard_output_are_written_through() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let picture = run_in(&folder, "show --svg -").stdout;
    assert!(
        picture.starts_with("<svg") && picture.ends_with("</svg>\n") && names(&folder).is_empty()
    );

    symlink("target", path("link")).unwrap();
    succeed(&folder, "show f5 --svg link");
    fs::set_permissions(path("target"), fs::Permissions::from_mode(0o640)).unwrap();
    succeed(&folder, "show --svg link");
    assert!(path("link").is_symlink() && fs::read_to_string(path("target")).unwrap() == picture);
    assert_eq!(path("target").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    assert!(Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
    let mut writer = command_in(&folder, "show --svg pipe").spawn().unwrap();
    assert_eq!(fs::read_to_string(path("pipe")).unwrap(), picture);
    assert!(
        writer.wait().unwrap().success() && path("pipe").metadata().unwrap().file_type().is_fifo()
    );

    start(&folder, "exec > both", "show --svg /dev/stdout").wait().unwrap();
    let both = fs::read_to_string(path("both")).unwrap();
    assert!(both.contains("black to play") && both.ends_with(&picture));

    let saved = run_in(&folder, &format!("{MATCH} --games 2 --save -"));
    assert!(saved.json().len() == 3 && saved.stderr.contains("Elo"));
}

#[test]
fn a_picture_is_saved_though_nobody_reads_the_table() {
    let folder = tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let line = "analyze f5d6 --depth 2 --eval discs --svg picture";
    assert!(command_in(&folder, line).stdout(writer).output().unwrap().status.success());
    assert!(content(&folder, "picture").unwrap().ends_with(b"</svg>\n"));
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = tempdir().unwrap();
    succeed(&folder, BOOK);
    let old = content(&folder, "file");
    fs::set_permissions(folder.path().join("file"), fs::Permissions::from_mode(0o444)).unwrap();
    for line in ["book learn c4 --book file --depth 1", "show --svg file"] {
        let run = run_in(&folder, line);
        assert!(run.status == Some(1) && run.stderr.contains("file: the file is read-only"));
    }
    assert_eq!(content(&folder, "file"), old);
}

/// A line of shell that gives the commands after it these faults of `other-systems.c`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn with_faults(library: &TempDir, faults: &str) -> String {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/all/other-systems.c");
    let path = library.path().join("faults.so");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", source, "-ldl", "-o"]).arg(&path).args(faults.split(' '));
    assert!(compiler.status().unwrap().success());
    format!("export LD_PRELOAD='{}'", path.display())
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn files_are_saved_where_there_are_no_locks_and_no_full_sync() {
    let (library, folder) = (tempdir().unwrap(), tempdir().unwrap());
    let run = |shell: &str, line: &str| start(&folder, shell, line).wait_with_output().unwrap();
    let share = with_faults(&library, "-DNO_LOCKS -DSYNC_ERROR=ENOTSUP");
    for line in [BOOK, "show --svg picture", &format!("{MATCH} --save m")] {
        let saved = Run::from(run(&share, line));
        assert_eq!(saved.status, Some(0), "{}", saved.stderr);
    }
    assert_eq!(names(&folder), ["file", "m", "picture"]);
    assert_eq!(run_in(&folder, "book check --book file --json").json()[0]["positions"], 3);
    assert_eq!(run_in(&folder, "merge m --json").json()[0]["games"], 100);

    // A sync that fails is not one that is lacking.
    let old = content(&folder, "picture");
    let failed = run(&with_faults(&library, "-DSYNC_ERROR=EIO"), "show f5 --svg picture");
    assert!(failed.status.code() == Some(1) && content(&folder, "picture") == old);
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_write_only_standard_output_is_written_through() {
    let (library, folder) = (tempdir().unwrap(), tempdir().unwrap());
    let shell = with_faults(&library, "-DWRITE_ONLY_STDOUT") + "; exec > both";
    assert!(start(&folder, &shell, "show --svg /dev/stdout").wait().unwrap().success());
    let both = fs::read_to_string(folder.path().join("both")).unwrap();
    assert!(both.contains("black to play") && both.ends_with("</svg>\n"));
}
