//! SVG pictures. Several records make one picture, each below the last.

mod board;
mod chart;

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Result;
pub(crate) use board::board;
pub(crate) use chart::chart;
use svg::{
    Document,
    node::element::{Group, Rectangle, Text},
};

use crate::{Status, files, output};

/// More would make a file that no viewer opens.
const MOST_PANELS: usize = 100;

pub(crate) struct Panel {
    content: Group,
    width: f64,
    height: f64,
}

/// The picture that `--svg` asks for, if it does.
pub(crate) struct Picture<'a> {
    path: Option<&'a Path>,
    panels: Vec<Panel>,
    left_out: u64,
}

impl Picture<'_> {
    pub(crate) fn new<'a>(
        path: Option<&'a Path>,
        inputs: [Option<&Path>; 2],
    ) -> Result<Picture<'a>> {
        match path {
            Some(path) if files::is_dash(path) => output::give_up_stdout(),
            Some(path) => files::ensure_distinct(path, inputs.into_iter().flatten())?,
            None => {}
        }
        Ok(Picture { path, panels: Vec::new(), left_out: 0 })
    }

    pub(crate) fn add(&mut self, draw: impl FnOnce() -> Panel) {
        if self.panels.len() == MOST_PANELS {
            self.left_out += 1;
        } else if self.path.is_some() {
            self.panels.push(draw());
        }
    }

    /// Saves what was drawn, also when the command ended early because its results had no reader.
    pub(crate) fn save_after(self, result: Result<Status>) -> Result<Status> {
        if let Err(error) = &result {
            let Some(path) = self.path.filter(|_| output::is_closed_pipe(error)) else {
                return result;
            };
            let (path, records) = (path.display(), self.panels.len());
            output::note(format_args!(
                "warning: standard output was closed, so {path} ends with record {records}"
            ));
        }
        self.save().and(result)
    }

    fn save(self) -> Result<()> {
        let widest = self.panels.iter().map(|panel| panel.width).reduce(f64::max);
        let (Some(path), Some(width)) = (self.path, widest) else { return Ok(()) };
        if self.left_out > 0 {
            output::note(format_args!(
                "warning: the picture has only the first {MOST_PANELS} records"
            ));
        }
        let height = self.panels.iter().map(|panel| panel.height).sum::<f64>();
        let mut document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "sans-serif")
            .set("font-size", 13)
            .add(rectangle(0.0, 0.0, width, height, "white"));
        let mut top = 0.0;
        for panel in self.panels {
            document = document.add(panel.content.set("transform", format!("translate(0 {top})")));
            top += panel.height;
        }
        if files::is_dash(path) {
            return Ok(writeln!(io::stdout(), "{document}")?);
        }
        files::replace(path, format!("{document}\n").as_bytes())
    }
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", fill)
}

/// `anchor` is `start`, `middle` or `end`.
fn label(x: f64, y: f64, anchor: &str, text: impl ToString) -> Text {
    Text::new(text.to_string()).set("x", x).set("y", y).set("text-anchor", anchor)
}

fn dot(x: f64, y: f64, radius: f64, fill: &str) -> svg::node::element::Circle {
    svg::node::element::Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", fill)
}
