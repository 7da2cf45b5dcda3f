use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use reversi_lab::arena::Merger;

use crate::{
    Status, files,
    output::{self, OutputArgs},
    saved_games::SaveArgs,
    scoreboard,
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
        let faults = match open(path) {
            Ok(source) => {
                let faults = merger.read(BufReader::new(DecodeReaderBytes::new(source)));
                faults.iter().map(ToString::to_string).collect()
            }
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
        output::note(format_args!("warning: these are {found} of the {planned} games planned"));
    }

    // The file to replace may be one whose lines have just been refused.
    let loses_nothing = status == Status::Success || !args.save.may_overwrite();
    ensure!(loses_nothing, "not overwriting a file, since some of the input was refused");
    let mut file = args.save.create(header.clone())?;
    for record in merger.games() {
        scoreboard::forfeit_warning(&record, results.names()).into_iter().for_each(output::note);
        file.write(&record)?;
    }
    file.commit()?;
    if args.transcripts {
        merger.games().try_for_each(|record| output::print(record.game()))?;
    } else {
        scoreboard::print(&results, None, &args.output)?;
    }
    Ok(status)
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if files::is_dash(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
