use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use reversi_core::Rules;

use reversi_lab::{
    OutputFile,
    arena::{GameRecord, GameWriter, Header},
};

/// A file for the games of a match, which loses neither them nor an older match.
///
/// Its errors name the file.
pub(super) struct GameFile {
    path: PathBuf,
    writer: GameWriter<OutputFile>,
    replaces_data: bool,
    /// Whether there are games, and the last one was written in full.
    is_whole: bool,
}

impl GameFile {
    /// Begins the file. It stays as it is until there are games to [`commit`](GameFile::commit).
    pub(super) fn create(path: &Path, header: Header) -> io::Result<GameFile> {
        let writer = GameWriter::new(OutputFile::create(path).map_err(naming(path))?, header);
        let replaces_data = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
        Ok(GameFile { path: path.into(), writer, replaces_data, is_whole: false })
    }

    /// Whether a commit would replace what the file holds.
    pub(super) fn replaces_data(&self) -> bool {
        self.replaces_data
    }

    /// Adds a game.
    pub(super) fn write(&mut self, record: &GameRecord<impl Rules>) -> io::Result<()> {
        let written = self.writer.write(record);
        self.is_whole = written.is_ok();
        written.map_err(naming(&self.path))
    }

    /// Puts the games in the file's place, if there are any and none was lost.
    pub(super) fn commit(&mut self) -> io::Result<()> {
        if self.is_whole {
            self.writer.get_mut().commit().map_err(naming(&self.path))
        } else {
            Ok(())
        }
    }
}

/// A named pipe that has closed must not pass for a closed standard output.
fn naming(path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| {
        let kind =
            if error.kind() == ErrorKind::BrokenPipe { ErrorKind::Other } else { error.kind() };
        io::Error::new(kind, format!("{}: {error}", path.display()))
    }
}
