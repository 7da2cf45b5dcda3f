//! Running the real binary.

use std::{
    env,
    io::Write,
    path::PathBuf,
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// Standard output, of which every line must be JSON.
    pub(crate) fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

pub(crate) fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reversi"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn run(args: &[&str]) -> Run {
    command(args).output().unwrap().into()
}

/// A command line, written as for a shell, to run in a folder.
pub(crate) fn command_in(folder: &TempDir, line: &str) -> Command {
    let words = shell_words::split(line).unwrap();
    let mut command = command(&Vec::from_iter(words.iter().map(String::as_str)));
    command.current_dir(folder);
    command
}

pub(crate) fn run_in(folder: &TempDir, line: &str) -> Run {
    command_in(folder, line).output().unwrap().into()
}

/// The folder of other people's positions and games, for the tests that are ignored by default.
pub(crate) fn test_data() -> PathBuf {
    env::var_os("REVERSI_TEST_DATA")
        .expect("REVERSI_TEST_DATA names the folder of test data")
        .into()
}

pub(crate) fn run_with_input(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(args).spawn().unwrap();
    // The program may rightly stop reading early.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap().into()
}

pub(crate) fn succeed(folder: &TempDir, line: &str) {
    let run = run_in(folder, line);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
}

/// A command line to run after a line of shell, which may set limits or redirect it.
#[cfg(unix)]
pub(crate) fn in_shell(folder: &TempDir, shell: &str, line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{shell}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_reversi")]);
    command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The limit only keeps a broken test from hanging.
#[cfg(unix)]
pub(crate) fn wait_until(is_ready: impl Fn() -> bool) {
    let mut naps = (0..60_000).map(|_| std::thread::sleep(std::time::Duration::from_millis(2)));
    assert!(naps.any(|()| is_ready()));
}
