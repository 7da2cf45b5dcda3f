//! Results go to standard output, and everything else to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use reversi_core::Score;
use serde_json::Value;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Print one JSON object a line
    #[arg(long)]
    pub(crate) json: bool,
}

/// Prints a result. Unlike `println!`, it reports a closed pipe instead of panicking.
pub(crate) fn print(line: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{line}")
}

/// Writes a file so that a kill or a full disk leaves the old one whole.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| path.display().to_string())
}

/// The file whose name is this one's with a suffix.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Text from a user's file, without the characters that a terminal or XML would act on.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

pub(crate) fn note(line: impl Display) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{line}");
}

pub(crate) fn complain(message: impl Display) -> Status {
    note(format_args!("error: {message}"));
    Status::Failure
}

/// A line that shows signs of life on a terminal, and vanishes when dropped.
pub(crate) fn spinner() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("a valid template");
    let spinner =
        ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    spinner
}

/// A bar for work of known size. Like the spinner, it shows only on a terminal.
pub(crate) fn bar(unit: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("a valid template");
    ProgressBar::no_length()
        .with_style(style)
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// A score in discs, written without decimals if it has none.
pub(crate) fn json_score(score: Score) -> Value {
    if score.discs().fract() == 0.0 { score.to_fixed(1).into() } else { score.discs().into() }
}

/// Counts records, for work of unknown size.
pub(crate) fn counter() -> ProgressBar {
    let style = ProgressStyle::with_template("{human_pos} records").expect("a valid template");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
