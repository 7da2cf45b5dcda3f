//! The picture that `--svg` asks for. Several records make one, each below the last.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use reversi_lab::OutputFile;
use reversi_study::picture::Picture;

use crate::{Status, output};

/// More would make a file that no viewer opens.
const MOST_PANELS: usize = 100;

pub(crate) struct Panels<'a> {
    is_wanted: bool,
    /// Without a file, the picture goes to standard output.
    file: Option<&'a Path>,
    panels: Vec<Picture>,
}

impl<'a> Panels<'a> {
    pub(crate) fn new<const N: usize>(
        svg: Option<&'a Path>,
        inputs: [Option<&Path>; N],
    ) -> Result<Panels<'a>> {
        let file = svg.map(|svg| output::claim(svg, inputs.into_iter().flatten())).transpose()?;
        Ok(Panels { is_wanted: svg.is_some(), file: file.flatten(), panels: Vec::new() })
    }

    pub(crate) fn add(&mut self, draw: impl FnOnce() -> Picture) {
        if self.is_wanted && self.panels.len() == MOST_PANELS {
            output::warn(format!("the picture has only the first {MOST_PANELS} records"));
            self.is_wanted = false;
        }
        self.panels.extend(self.is_wanted.then(draw));
    }

    /// Saves what was drawn, also when the command ended early because its results had no reader.
    pub(crate) fn save_after(self, result: Result<Status>) -> Result<Status> {
        let records = self.panels.len();
        if records == 0 || result.as_ref().is_err_and(|error| !output::is_closed_pipe(error)) {
            return result;
        }
        let svg = format!("{}\n", Picture::from_iter(self.panels));
        let Some(path) = self.file else {
            io::stdout().write_all(svg.as_bytes())?;
            return result;
        };
        let name = path.display().to_string();
        if result.is_err() {
            output::warn(format!(
                "standard output was closed, so {name} ends with record {records}"
            ));
        }
        OutputFile::replace(path, svg.as_bytes()).context(name).and(result)
    }
}
