use std::{
    fmt::Write as _,
    io::{self, BufWriter, Write},
};

use anyhow::Result;
use reversi_core::{
    record::{AnyRecord, Format, Record},
    sized,
};

use crate::{Status, input::SizedInputArg, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: SizedInputArg,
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
        match &item.record {
            AnyRecord::Standard(record) => {
                writeln!(text, "{}", args.to.display(record, &item.tags))?
            }
            // Bare moves read back with the same --size.
            AnyRecord::Other(Record::Game(game))
                if args.to == Format::Transcript
                    && game.start() == sized::Position::start_sized(args.input.size)
                    && !game.history().is_empty() =>
            {
                writeln!(text, "{game}")?
            }
            AnyRecord::Other(record) => match args.to.display_sized(record, &item.tags) {
                Some(written) => writeln!(text, "{written}")?,
                None => {
                    let fault = "this format has only the 8x8 board; use transcript, obf or ggf";
                    return Ok(output::complain(format_args!("{}: {fault}", item.place)));
                }
            },
        }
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
