use std::{
    fmt::Write as _,
    io::{self, BufWriter, Write},
};

use anyhow::Result;
use reversi_core::record::Format;

use crate::{Status, input::InputArg, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    /// transcript, obf, ggf, pgn or sgf
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut out = BufWriter::new(io::stdout().lock());
    // On a terminal, the records themselves show the progress.
    let counter = (!io::IsTerminal::is_terminal(out.get_ref())).then(output::counter);
    // The formats write a character at a time, which a string takes faster than a stream.
    let mut text = String::new();
    let status = args.input.for_each(|item| {
        text.clear();
        writeln!(text, "{}", args.to.display(&item.record, &item.tags))?;
        out.write_all(text.as_bytes())?;
        match &counter {
            Some(counter) => counter.inc(1),
            None => out.flush()?,
        }
        Ok(Status::Success)
    })?;
    out.flush()?;
    Ok(status)
}
