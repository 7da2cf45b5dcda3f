//! The file that `match` and `merge` save games in.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use reversi_core::Rules;
use reversi_lab::arena::{GameRecord, GameWriter, Header};

#[derive(clap::Args)]
pub(crate) struct SaveArgs {
    /// Save the games, as JSON lines that `reversi merge` reads
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace what a file holds
    #[arg(long, requires = "save")]
    overwrite: bool,
}

pub(crate) struct SaveFile {
    name: String,
    writer: GameWriter<BufWriter<File>>,
}

impl SaveArgs {
    pub(crate) fn may_overwrite(&self) -> bool {
        self.overwrite
    }

    pub(crate) fn create(&self, header: Header) -> Result<Option<SaveFile>> {
        let Some(path) = &self.save else { return Ok(None) };
        let name = path.display().to_string();
        let holds_data = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(self.overwrite || !holds_data, "{name} exists; --overwrite replaces it");
        let file = File::create(path).context(name.clone())?;
        Ok(Some(SaveFile { name, writer: GameWriter::new(BufWriter::new(file), header) }))
    }
}

impl SaveFile {
    pub(crate) fn write(&mut self, record: &GameRecord<impl Rules>) -> io::Result<()> {
        let name = &self.name;
        self.writer.write(record).map_err(|error| io::Error::other(format!("{name}: {error}")))
    }
}
