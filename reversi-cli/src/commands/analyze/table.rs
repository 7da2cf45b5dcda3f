//! An analysis as text.

use std::fmt;

use reversi_core::{Board, Color, Rules, Score};

use super::{Analysis, JudgedMove};
use crate::text::printable;

/// An [`Analysis`] to print: a row for each move, then the result and how each side played.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a, B: Rules = Board> {
    analysis: &'a Analysis<B>,
    has_colors: bool,
}

impl<B: Rules> Analysis<B> {
    /// The analysis as a table to print.
    pub fn table(&self) -> Table<'_, B> {
        Table { analysis: self, has_colors: false }
    }
}

impl<B: Rules> Table<'_, B> {
    /// Adds the escape sequences that colour the mistakes on a terminal.
    #[must_use]
    pub fn with_ansi_colors(self) -> Self {
        Table { has_colors: true, ..self }
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, judged: &JudgedMove<B>) -> fmt::Result {
        const RED: &str = "\x1b[1;31m";
        const YELLOW: &str = "\x1b[33m";
        const RESET: &str = "\x1b[0m";

        let (played, best) = (judged.played(), judged.best());
        let (mark, style) = match (judged.is_turning_point(), judged.is_mistake()) {
            (true, _) => ("??", RED),
            (_, true) => ("?", YELLOW),
            _ => ("", ""),
        };
        let marked = format!("{}{mark}", played.played());
        let (style, reset) =
            if self.has_colors && judged.is_mistake() { (style, RESET) } else { ("", "") };
        let (ply, color, score) = (judged.ply(), judged.color(), discs(judged, played.score()));
        write!(f, "{style}{ply:3}  {color:5}  {marked:5}  {score:>6}")?;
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
        own.filter(|judged| judged.is_turning_point())
            .try_for_each(|judged| write!(f, "\n  turning point at move {}", Instead(judged)))
    }
}

impl<B: Rules> fmt::Display for Table<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Analysis { moves, end, opening, event, .. } = self.analysis;
        write!(f, "{}", self.analysis.title())?;
        event.iter().try_for_each(|event| write!(f, ", {}", printable(event)))?;
        opening.iter().try_for_each(|opening| write!(f, "\nopening: {opening}"))?;
        if let Some(judged) = moves.iter().find(|judged| judged.leaves_book()) {
            write!(f, "\nmove {} left the book: {}", judged.ply(), judged.played().played())?;
        }
        writeln!(f, "\n\nply  side   move    score  best    score    loss")?;
        moves.iter().try_for_each(|judged| self.write_row(f, judged))?;
        if !moves.iter().all(JudgedMove::is_exact) {
            writeln!(f, "~ marks an estimate; the other scores are proved")?;
        }
        write!(f, "\n{}", end.diagram().caption())?;
        match self.analysis.losing_move() {
            Some(judged) if judged.is_turning_point() => {
                write!(f, "\n{} lost the game at move {}", judged.color(), Instead(judged))?
            }
            Some(judged) => {
                write!(f, "\n{} was already lost before move {}", judged.color(), judged.ply())?
            }
            None => {}
        }
        self.write_summary(f, Color::Black)?;
        self.write_summary(f, Color::White)
    }
}

/// A move's number, the move, and the better one.
struct Instead<'a, B: Rules>(&'a JudgedMove<B>);

impl<B: Rules> fmt::Display for Instead<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Instead(judged) = self;
        let [played, best] = [judged.played(), judged.best()]
            .map(|scored| format!("{} ({})", scored.played(), discs(judged, scored.score())));
        write!(f, "{}: {played} instead of {best}", judged.ply())
    }
}

fn discs(judged: &JudgedMove<impl Rules>, score: Score) -> String {
    if judged.is_exact() { format!("{score:.0}") } else { format!("~{score:.1}") }
}
