//! Where `match` and `merge` save their games.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use reversi_core::Rules;
use reversi_lab::arena::{GameRecord, GameWriter, Header};

use super::game_file::GameFile;
use crate::output;

#[derive(clap::Args)]
pub(super) struct SaveArgs {
    /// Save the games, as JSON lines that `reversi merge` reads; - is standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace what a file holds
    #[arg(long, requires = "save")]
    pub(super) overwrite: bool,
}

pub(super) enum Destination {
    Nowhere,
    Stdout(GameWriter<io::Stdout>),
    File(GameFile),
}

impl SaveArgs {
    pub(super) fn create(&self, header: Header, inputs: Vec<&Path>) -> Result<Destination> {
        let Some(save) = &self.save else { return Ok(Destination::Nowhere) };
        let Some(path) = output::claim(save, inputs)? else {
            return Ok(Destination::Stdout(GameWriter::new(io::stdout(), header)));
        };
        let (file, name) = (GameFile::create(path, header)?, path.display());
        ensure!(self.overwrite || !file.replaces_data(), "{name} exists; --overwrite replaces it");
        Ok(Destination::File(file))
    }
}

impl Destination {
    pub(super) fn write(&mut self, record: &GameRecord<impl Rules>) -> io::Result<()> {
        match self {
            Destination::Nowhere => Ok(()),
            Destination::Stdout(writer) => writer.write(record),
            Destination::File(file) => file.write(record),
        }
    }

    /// Lets the games so far survive a kill, unless that would cost an older match.
    pub(super) fn keep_so_far(&mut self) -> io::Result<()> {
        match self {
            Destination::File(file) if !file.replaces_data() => file.commit(),
            _ => Ok(()),
        }
    }

    pub(super) fn commit(&mut self) -> io::Result<()> {
        match self {
            Destination::File(file) => file.commit(),
            _ => Ok(()),
        }
    }
}
