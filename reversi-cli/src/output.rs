//! Results go to standard output, and everything else to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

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

static IS_STDOUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// Prints a result. Unlike `println!`, it reports a closed pipe instead of panicking.
pub(crate) fn print(line: impl Display) -> io::Result<()> {
    match IS_STDOUT_TAKEN.load(Relaxed) {
        true => writeln!(anstream::stderr(), "{line}"),
        false => writeln!(anstream::stdout(), "{line}"),
    }
}

/// Leaves standard output to a file named `-`, and prints the results to standard error.
pub(crate) fn give_up_stdout() {
    IS_STDOUT_TAKEN.store(true, Relaxed);
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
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
