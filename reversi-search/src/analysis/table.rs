//! An analysis as text.

use std::fmt;

use reversi_core::{Color, Score};

use super::{Analysis, JudgedMove};

/// An [`Analysis`] to print: a row for each move, then the result and how each side played.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    analysis: &'a Analysis,
    has_colors: bool,
}

impl Analysis {
    /// The analysis as a table to print.
    pub fn table(&self) -> Table<'_> {
        Table { analysis: self, has_colors: false }
    }
}

impl Table<'_> {
    /// Adds the escape sequences that colour the mistakes on a terminal.
    #[must_use]
    pub fn with_ansi_colors(self) -> Self {
        Table { has_colors: true, ..self }
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, judged: &JudgedMove) -> fmt::Result {
        const RED: &str = "\x1b[1;31m";
        const YELLOW: &str = "\x1b[33m";
        const RESET: &str = "\x1b[0m";

        let (played, best) = (judged.played(), judged.best());
        let (mark, style) = match (judged.is_turning_point(), judged.is_mistake()) {
            (true, _) => ("??", RED),
            (_, true) => ("?", YELLOW),
            _ => ("", ""),
        };
        let (style, reset) =
            if self.has_colors && judged.is_mistake() { (style, RESET) } else { ("", "") };
        let (ply, color, score) = (judged.ply(), judged.color(), discs(judged, played.score()));
        write!(f, "{style}{ply:3}  {color:5}  {}{mark:2}  {score:>7}", played.played())?;
        if judged.loss() > Score::ZERO {
            let loss = discs(judged, judged.loss()).replace('+', "");
            write!(f, "  {:4}  {:>7}  {loss:>6}", best.played(), discs(judged, best.score()))?;
        }
        if judged.is_mistake() {
            write!(f, "  {}", best.short_line())?;
        }
        writeln!(f, "{reset}")
    }

    fn write_summary(&self, f: &mut fmt::Formatter<'_>, color: Color) -> fmt::Result {
        let (name, summary) = (self.analysis.title_of(color), self.analysis.summary(color));
        write!(
            f,
            "\n{name}: {:.1} discs lost, a best move in {} of {}, mistakes {}",
            summary.loss, summary.best_moves, summary.moves, summary.mistakes
        )?;
        let own = self.analysis.moves().iter().filter(|judged| judged.color() == color);
        own.filter(|judged| judged.is_turning_point()).try_for_each(|judged| {
            let [played, best] = [judged.played(), judged.best()]
                .map(|scored| format!("{} ({})", scored.played(), discs(judged, scored.score())));
            write!(f, "\n  turning point at move {}: {played} instead of {best}", judged.ply())
        })
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}\n\nply  side   move    score  best    score    loss",
            self.analysis.title()
        )?;
        self.analysis.moves().iter().try_for_each(|judged| self.write_row(f, judged))?;
        write!(f, "\n{}", self.analysis.end.diagram().caption())?;
        self.write_summary(f, Color::Black)?;
        self.write_summary(f, Color::White)
    }
}

/// Only estimates have decimals.
fn discs(judged: &JudgedMove, score: Score) -> String {
    let decimals = if judged.is_exact() { 0 } else { 2 };
    format!("{score:.decimals$}")
}
