use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::Result;
use reversi_formats::Conversion;

use crate::{Status, input, output, selection::GamesArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// transcript, obf, ggf, pgn, sgf, or csv for a table of every position
    #[arg(long, value_name = "FORMAT")]
    to: Conversion,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut out = BufWriter::new(io::stdout().lock());
    // On a terminal, the records themselves show the progress.
    let counter = (!out.get_ref().is_terminal()).then(|| output::progress("{human_pos} records"));
    if let Some(header) = args.to.header() {
        writeln!(out, "{header}")?;
    }
    let texts = args
        .games
        .records()?
        .map(|entry| anyhow::Ok(args.to.apply(entry?, args.games.input.size)?));
    let status = input::for_each(texts, |text| {
        out.write_all(text.as_bytes())?;
        match &counter {
            Some(counter) => counter.inc(1),
            None => out.flush()?,
        }
        Ok(())
    })?;
    out.flush()?;
    Ok(status)
}
