//! Every long command stops by the same rule.
#![cfg(target_os = "linux")]

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

use crate::support::{Run, command_in, run_in, succeed, wait_until};

const SIGNALS: [Signal; 3] = [Signal::INT, Signal::TERM, Signal::HUP];

/// Starts a command with these flags of `env`, since the tests themselves may run with a signal ignored.
fn start(folder: &TempDir, signals: &str, line: &str) -> Child {
    let mut command = Command::new("env");
    command.args(signals.split(' ')).arg(env!("CARGO_BIN_EXE_reversi")).args(line.split(' '));
    command.current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits until a process has had half a second of a core, which is more than any takes to start.
fn wait_for_work(child: &Child) {
    wait_until(|| {
        let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').nth(13).unwrap().parse::<u64>().unwrap() >= 50
    });
}

fn stop(child: Child, signal: Signal) -> Run {
    wait_for_work(&child);
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn each_signal_stops_each_long_command() {
    let commands = [
        ("solve --eval discs --json", "\"exact\":false"),
        ("search --eval discs --depth 50 --json", "\"exact\":false"),
        ("analyze f5d6 --eval discs --depth 50", "Black against White"),
        ("book grow --book b --eval discs --depth 40 --time 1h", "0 positions"),
        ("perft 30", ""),
        ("evolve --out tree --generations 100000 --population 20", "generation"),
        ("train generate --out data --games 1000000000 --eval discs", ""),
    ];
    for (index, (line, printed)) in commands.into_iter().enumerate() {
        // The first command gets every signal, and the others take them in turn.
        for signal in SIGNALS.into_iter().cycle().skip(index).take(if index == 0 { 3 } else { 1 }) {
            let folder = tempdir().unwrap();
            let run = stop(start(&folder, "--default-signal", line), signal);
            assert!(
                run.status == Some(130) && run.stdout.contains(printed),
                "{line}: {}",
                run.stderr
            );
        }
    }
}

#[test]
fn an_interrupted_match_keeps_its_finished_games() {
    let folder = tempdir().unwrap();
    for signal in SIGNALS {
        let line = "match gain random --games=4000000000 --eval=discs --opening-moves=0 --json --save=m --overwrite";
        let run = stop(start(&folder, "--default-signal", line), signal);
        assert_eq!(run.status, Some(130));
        assert_eq!(run_in(&folder, "merge m --json").json()[0]["games"], run.json()[0]["games"]);
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = tempdir().unwrap();
    let child = start(
        &folder,
        "--ignore-signal=INT,TERM,HUP",
        "search --eval discs --nodes 100000000 --threads 1",
    );
    wait_for_work(&child);
    SIGNALS.into_iter().for_each(|signal| kill_process(Pid::from_child(&child), signal).unwrap());
    let run = Run::from(child.wait_with_output().unwrap());
    assert!(run.status == Some(0) && run.stdout.contains("estimate"), "{}", run.stdout);
}

#[test]
fn growing_a_book_cancels_its_searches_when_the_time_is_up() {
    let folder = tempdir().unwrap();
    succeed(&folder, "book learn f5d6 --book b --eval discs --depth 1");
    succeed(&folder, "book grow --book b --eval discs --depth 40 --time 200ms");
    let checked = &run_in(&folder, "book check --book b --json").json()[0];
    assert!(checked["positions"] == 3 && checked["faults"] == 0);
}

#[test]
fn the_gtp_engine_ends_when_its_controller_is_gone() {
    let folder = tempdir().unwrap();
    let mut engine = command_in(&folder, "gtp --no-book --eval discs --depth 50").spawn().unwrap();
    engine.stdin.take().unwrap().write_all(b"name\ngenmove black\n").unwrap();
    let first_reply = BufReader::new(engine.stdout.take().unwrap()).lines().next();
    assert_eq!(first_reply.unwrap().unwrap(), "= reversi");
    assert!(engine.wait().unwrap().success());
}
