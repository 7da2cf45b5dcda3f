use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use reversi_lab::arena::Merger;

use super::{results, saving::SaveArgs};
use crate::{
    Status,
    output::{self, OutputArgs},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files written by `reversi match --save`, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the games, one transcript a line, instead of the results
    #[arg(long, conflicts_with = "json")]
    transcripts: bool,
    #[command(flatten)]
    save: SaveArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (mut merger, mut status) = (Merger::of_any_size(), Status::Success);
    for path in &args.files {
        let source: io::Result<Box<dyn Read>> = match path.to_str() {
            Some("-") => Ok(Box::new(io::stdin())),
            _ => File::open(path).map(|file| Box::new(file) as _),
        };
        let faults = match source.map(DecodeReaderBytes::new).map(BufReader::new) {
            Ok(text) => merger.read(text).iter().map(ToString::to_string).collect(),
            Err(error) => vec![error.to_string()],
        };
        for fault in faults {
            status = output::complain(format_args!("{}: {fault}", path.display()));
        }
    }
    let Some(header) = merger.header().filter(|_| merger.games().len() > 0) else {
        return Ok(output::complain("there is no game to merge"));
    };

    let results = merger.results();
    let (found, planned) = (results.games(), header.games());
    if found < planned {
        output::warn(format_args!("these are {found} of the {planned} games planned"));
    }

    // The file to replace may be one whose lines have just been refused.
    let loses_nothing = status == Status::Success || !args.save.overwrite;
    ensure!(loses_nothing, "not overwriting a file, since some of the input was refused");
    let mut saved = args.save.create(header.clone(), Vec::new())?;
    for record in merger.games() {
        if let Some(why) = results::forfeit(&record, &results) {
            output::warn(why);
        }
        saved.write(&record)?;
    }
    saved.commit()?;
    if args.transcripts {
        merger.games().try_for_each(|record| output::print(record.game()))?;
    } else {
        results::print(&results, None, &args.output)?;
    }
    Ok(status)
}
