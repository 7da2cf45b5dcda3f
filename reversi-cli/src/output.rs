//! Results go to standard output, and everything else to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use reversi_formats::text::printable;
use reversi_lab::OutputFile;
use serde_json::Value;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Print one JSON object a line
    #[arg(long)]
    pub(crate) json: bool,
}

impl OutputArgs {
    /// Prints a result in the form that was asked for.
    pub(crate) fn print(&self, json: Value, text: impl Display) -> io::Result<()> {
        if self.json { print(json) } else { print(text) }
    }
}

static IS_STDOUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// Prints a result. Unlike `println!`, it reports a closed pipe instead of panicking.
pub(crate) fn print(line: impl Display) -> io::Result<()> {
    let line = spelled_out(line);
    match IS_STDOUT_TAKEN.load(Relaxed) {
        true => writeln!(anstream::stderr(), "{line}"),
        false => writeln!(anstream::stdout(), "{line}"),
    }
}

/// JSON leaves the controls beyond ASCII's first 32 as they are, so they are spelled out here, in a
/// way that JSON reads back. Those 32 stay, since the lines and colours of a table are made of them.
fn spelled_out(text: impl Display) -> String {
    let mut spelled = String::new();
    for symbol in text.to_string().chars() {
        match symbol {
            ..='~' => spelled.push(symbol),
            _ => spelled += &printable(symbol.encode_utf8(&mut [0; 4])),
        }
    }
    spelled
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub(crate) fn note(line: impl Display) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{}", spelled_out(line));
}

pub(crate) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub(crate) fn complain(message: impl Display) -> Status {
    note(format_args!("error: {message}"));
    Status::Failure
}

/// A line that shows signs of life.
pub(crate) fn spinner() -> ProgressBar {
    let spinner = progress("{spinner} {elapsed} {wide_msg}");
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    spinner
}

/// A bar for work of known size.
pub(crate) fn bar(unit: &'static str) -> ProgressBar {
    progress("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left").with_message(unit)
}

/// Progress shows only on a terminal, and vanishes when it is dropped.
pub(crate) fn progress(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Names a file in the error about it.
pub(crate) fn about(path: &Path) -> impl FnOnce() -> String {
    || path.display().to_string()
}

/// Reads the name of an output that a checkpoint is named after.
pub(crate) fn file_name(text: &str) -> Result<PathBuf> {
    ensure!(text != "-", "this needs a file, not standard output");
    Ok(text.into())
}

/// The file whose name is this one's with a suffix.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Gives the file that an output names, or else leaves standard output to it for `-`.
/// The results then go to standard error.
pub(crate) fn claim<'a, 'b>(
    output: &'a Path,
    inputs: impl IntoIterator<Item = &'b Path>,
) -> Result<Option<&'a Path>> {
    if output == Path::new("-") {
        IS_STDOUT_TAKEN.store(true, Relaxed);
        return Ok(None);
    }
    OutputFile::check_distinct(output, inputs).with_context(about(output))?;
    Ok(Some(output))
}
