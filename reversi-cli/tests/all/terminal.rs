//! Playing on a pseudo-terminal.

#![cfg(target_os = "linux")]

use std::{
    fs::File,
    io::{Read, Write},
    process::Child,
    thread,
    time::Duration,
};

use rustix::{
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
};

use crate::support::{command, run};

fn wait_for(text: &str, terminal: &mut File) {
    let (mut shown, mut byte) = (Vec::new(), [0]);
    while !shown.ends_with(text.as_bytes()) {
        terminal.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
}

fn start(args: &[&str]) -> (Child, File) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = File::from(pty::openpt(flags).unwrap());
    pty::unlockpt(&terminal).unwrap();
    let line = || pty::ioctl_tiocgptpeer(&terminal, flags).unwrap();
    (command(args).env("TERM", "xterm").stdin(line()).stdout(line()).spawn().unwrap(), terminal)
}

#[test]
fn a_key_too_many_plays_no_move() {
    // Black must pass after c1. In the other game, d3 is typed ahead and then called off.
    for (args, keys, transcript) in [
        (&["play", "d3c3b3b2f5a3a1", "--side=white"][..], "c1\rq", "d3c3b3b2f5a3a1c1"),
        (&["play", "f5d6", "--opponent=greedy"], "c3d3\x7fq", "f5d6"),
    ] {
        let (mut game, mut terminal) = start(args);
        wait_for("your move:", &mut terminal);
        terminal.write_all(keys.as_bytes()).unwrap();
        // Reading fails once the game has closed its end.
        let mut shown = Vec::new();
        terminal.read_to_end(&mut shown).unwrap_err();
        game.wait().unwrap();
        assert_eq!(String::from_utf8(shown).unwrap().lines().last(), Some(transcript));
    }
}

#[test]
fn a_game_takes_single_keys_and_ends_when_its_terminal_closes() {
    let (mut game, mut terminal) = start(&["play", "--size=16", "--opponent=greedy"]);
    wait_for("your move:", &mut terminal);
    terminal.write_all(b"i10").unwrap();
    wait_for("white plays", &mut terminal);
    wait_for("q: quit", &mut terminal);

    // The pauses let the game be waiting for a key, and then meet the closed terminal before the signal.
    let pause = || thread::sleep(Duration::from_millis(100));
    pause();
    drop(terminal);
    pause();
    kill_process(Pid::from_child(&game), Signal::HUP).unwrap();
    let ended = (0..300).any(|_| {
        pause();
        game.try_wait().unwrap().is_some()
    });
    game.kill().unwrap();
    game.wait().unwrap();
    assert!(ended);
}

#[test]
fn an_exported_line_is_drilled_to_its_summary() {
    let exported = run(&["book", "export", "f5d6", "--side=black", "--max-loss=0", "--moves=5"]);
    assert_eq!(exported.stderr, "1 line to learn\n");
    let (folder, line) = (tempfile::tempdir().unwrap(), exported.stdout.trim());
    let path = folder.path().join("black.txt");
    std::fs::write(&path, &exported.stdout).unwrap();
    let (third, fifth) = (&line[4..6], &line[8..10]);

    let (mut drill, mut terminal) =
        start(&["play", "--drill", path.to_str().unwrap(), "--side=black"]);
    let mut type_after = |text: &str, keys: &str| {
        wait_for(text, &mut terminal);
        terminal.write_all(keys.as_bytes()).unwrap();
    };
    type_after("your move:", "f5");
    type_after("white plays d6", "c7");
    type_after(&format!("your repertoire has {third}, and c7 costs "), "");
    type_after(" discs; the line will come back", "\t");
    type_after("your move:", "f5");
    type_after("white plays d6", third);
    type_after(&format!("white plays {}", &line[6..8]), fifth);
    type_after("1 line: 0 right at once, 1 after a slip, 0 not done", "");
    type_after(&format!("after f5d6, play {third}"), "");
    assert!(drill.wait().unwrap().success());
}
