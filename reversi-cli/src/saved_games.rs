//! The file that `match` and `merge` save games in.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use reversi_core::Rules;
use reversi_lab::{
    OutputFile,
    arena::{GameRecord, GameWriter, Header},
};

use crate::{files, output};

#[derive(clap::Args)]
pub(crate) struct SaveArgs {
    /// Save the games, as JSON lines that `reversi merge` reads; - is standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace what a file holds
    #[arg(long, requires = "save")]
    overwrite: bool,
}

pub(crate) enum SaveFile {
    None,
    Stdout(GameWriter<io::Stdout>),
    File { name: String, writer: GameWriter<OutputFile>, replaces_data: bool, is_whole: bool },
}

impl SaveArgs {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.save.as_deref()
    }

    pub(crate) fn may_overwrite(&self) -> bool {
        self.overwrite
    }

    pub(crate) fn create(&self, header: Header) -> Result<SaveFile> {
        let Some(path) = self.path() else { return Ok(SaveFile::None) };
        if files::is_dash(path) {
            output::give_up_stdout();
            return Ok(SaveFile::Stdout(GameWriter::new(io::stdout(), header)));
        }
        let name = path.display().to_string();
        let file = OutputFile::create(path).context(name.clone())?;
        let replaces_data = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(self.overwrite || !replaces_data, "{name} exists; --overwrite replaces it");
        Ok(SaveFile::File {
            name,
            writer: GameWriter::new(file, header),
            replaces_data,
            is_whole: false,
        })
    }
}

impl SaveFile {
    pub(crate) fn write(&mut self, record: &GameRecord<impl Rules>) -> io::Result<()> {
        match self {
            SaveFile::None => Ok(()),
            SaveFile::Stdout(writer) => writer.write(record),
            SaveFile::File { name, writer, is_whole, .. } => {
                let written = writer.write(record);
                *is_whole = written.is_ok();
                written.map_err(|error| named(name, &error))
            }
        }
    }

    /// Lets the games so far survive a kill, unless that would cost an older match.
    pub(crate) fn keep_so_far(&mut self) -> io::Result<()> {
        match self {
            SaveFile::File { replaces_data: false, .. } => self.commit(),
            _ => Ok(()),
        }
    }

    /// Puts the games in the file's place, if there are any and none was lost.
    pub(crate) fn commit(&mut self) -> io::Result<()> {
        match self {
            SaveFile::Stdout(writer) => writer.get_mut().flush(),
            SaveFile::File { name, writer, is_whole: true, .. } => {
                writer.get_mut().commit().map_err(|error| named(name, &error))
            }
            _ => Ok(()),
        }
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("{name}: {error}"))
}
