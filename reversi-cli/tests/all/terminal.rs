//! Playing on a pseudo-terminal.

#![cfg(target_os = "linux")]

use std::{
    fs::File,
    io::{Read, Write},
    thread,
    time::Duration,
};

use rustix::{
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
};

use crate::support::command;

fn wait_for(text: &str, terminal: &mut File) {
    let (mut shown, mut byte) = (Vec::new(), [0]);
    while !shown.ends_with(text.as_bytes()) {
        terminal.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
}

#[test]
fn a_game_takes_single_keys_and_ends_when_its_terminal_closes() {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut terminal = File::from(pty::openpt(flags).unwrap());
    pty::unlockpt(&terminal).unwrap();
    let line = || pty::ioctl_tiocgptpeer(&terminal, flags).unwrap();
    let mut game = command(&["play", "--size=16", "--opponent=greedy"])
        .env("TERM", "xterm")
        .stdin(line())
        .stdout(line())
        .spawn()
        .unwrap();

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
