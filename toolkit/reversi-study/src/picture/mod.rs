//! SVG pictures of a board, and of the course of a game.
//!
//! ```
//! use reversi_core::Game;
//! use reversi_study::picture::Picture;
//!
//! let game: Game = "f5d6c3".parse()?;
//! let svg = Picture::of_board(game.diagram()).to_string();
//! assert!(svg.starts_with("<svg"));
//! # Ok::<_, reversi_core::ParseError>(())
//! ```

mod board;
mod chart;

use std::fmt;

use reversi_core::{Diagram, Rules, Sheet};
use svg::{
    Document,
    node::element::{Circle, Group, Rectangle, Text},
};

use crate::analysis::Analysis;

/// A drawing, which prints as an SVG document. Collecting several makes one, with each below the last.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    content: Group,
    width: f64,
    height: f64,
}

impl Picture {
    /// The discs, with the legal squares and the last move marked.
    pub fn of_board(diagram: Diagram) -> Picture {
        board::draw(diagram.position(), diagram.last_move())
    }

    /// A whole game, with the number of each move on its disc.
    pub fn of_sheet(sheet: &Sheet) -> Picture {
        board::draw_sheet(sheet)
    }

    /// A graph of Black's score after each move, with the mistakes marked.
    pub fn of_analysis(analysis: &Analysis<impl Rules>) -> Picture {
        chart::draw(analysis)
    }
}

impl FromIterator<Picture> for Picture {
    fn from_iter<I: IntoIterator<Item = Picture>>(pictures: I) -> Picture {
        pictures.into_iter().fold(Picture::default(), |above, next| {
            let below = next.content.set("transform", format!("translate(0 {})", above.height));
            let (width, height) = (above.width.max(next.width), above.height + next.height);
            Picture { content: above.content.add(below), width, height }
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Picture { width, height, .. } = self;
        Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "sans-serif")
            .set("font-size", 13)
            .add(rectangle(0.0, 0.0, width, height, "white"))
            .add(self.content.clone())
            .fmt(f)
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

/// The `anchor` is `start`, `middle` or `end`.
fn label(x: f64, y: f64, anchor: &str, text: impl ToString) -> Text {
    Text::new(text.to_string()).set("x", x).set("y", y).set("text-anchor", anchor)
}

fn dot(x: f64, y: f64, radius: f64, fill: &str) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", fill)
}
