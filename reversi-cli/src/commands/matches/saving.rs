//! Where `match` and `merge` save their games, and how they print the results.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use reversi_core::Rules;
use reversi_lab::arena::{GameFile, GameRecord, GameWriter, Header, Results, Sprt};
use serde_json::json;

use crate::output::{self, OutputArgs};

#[derive(clap::Args)]
pub(crate) struct SaveArgs {
    /// Save the games, as JSON lines that `reversi merge` reads; - is standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace what a file holds
    #[arg(long, requires = "save")]
    pub(crate) overwrite: bool,
}

#[derive(Default)]
pub(crate) struct Destination {
    stdout: Option<GameWriter<io::Stdout>>,
    pub(crate) file: Option<GameFile>,
}

impl SaveArgs {
    pub(crate) fn create(&self, header: Header, inputs: Vec<&Path>) -> Result<Destination> {
        let Some(save) = &self.save else { return Ok(Destination::default()) };
        let Some(path) = output::claim(save, inputs)? else {
            return Ok(Destination {
                stdout: Some(GameWriter::new(io::stdout(), header)),
                file: None,
            });
        };
        let (file, name) = (GameFile::create(path, header)?, path.display());
        ensure!(self.overwrite || !file.replaces_data(), "{name} exists; --overwrite replaces it");
        Ok(Destination { stdout: None, file: Some(file) })
    }
}

impl Destination {
    pub(crate) fn write(&mut self, record: &GameRecord<impl Rules>) -> io::Result<()> {
        self.stdout.iter_mut().try_for_each(|stdout| stdout.write(record))?;
        self.file.iter_mut().try_for_each(|file| file.write(record))
    }
}

pub(crate) fn print(results: &Results, sprt: Option<&Sprt>, form: &OutputArgs) -> io::Result<()> {
    if let repeats @ 1.. = results.repeated_pairs() {
        output::warn(format_args!(
            "{repeats} pairs repeat earlier ones move for move, so the intervals are too narrow; \
             use more openings"
        ));
    }
    match results.scoreboard(sprt) {
        board if form.json => {
            board.standings().iter().try_for_each(|row| output::print(json!(row)))
        }
        board => output::print(board),
    }
}
