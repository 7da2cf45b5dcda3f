//! An analysis as text.

use std::fmt;

use reversi_core::{Color, Score, sized::Board};
use reversi_formats::text::printable;
use reversi_study::analysis::{Analysis, JudgedMove};

use crate::wording::short_line;

/// A row for each move, then the result and how each side played.
pub(super) struct AnalysisTable<'a>(pub(super) &'a Analysis<Board>);

impl AnalysisTable<'_> {
    fn write_row(&self, f: &mut fmt::Formatter<'_>, judged: &JudgedMove<Board>) -> fmt::Result {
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
        let reset = if judged.is_mistake() { RESET } else { "" };
        let (ply, color, score) = (judged.ply(), judged.color(), discs(judged, played.score()));
        write!(f, "{style}{ply:3}  {color:5}  {marked:5}  {score:>6}")?;
        if judged.loss() > Score::ZERO {
            let loss = discs(judged, judged.loss()).replace('+', "");
            write!(f, "  {:4}  {:>7}  {loss:>6}", best.played(), discs(judged, best.score()))?;
        }
        if judged.is_mistake() {
            write!(f, "  {}", short_line(best.line()))?;
        }
        writeln!(f, "{reset}")
    }

    fn write_summary(&self, f: &mut fmt::Formatter<'_>, color: Color) -> fmt::Result {
        let (name, summary) = (self.0.title_of(color), self.0.summary(color));
        write!(
            f,
            "\n{name}: {:.1} discs lost, a best move in {} of {}, mistakes {}",
            summary.loss, summary.best_moves, summary.moves, summary.mistakes
        )?;
        let own = self.0.moves().iter().filter(|judged| judged.color() == color);
        own.filter(|judged| judged.is_turning_point())
            .try_for_each(|judged| write!(f, "\n  turning point at move {}", Instead(judged)))
    }
}

impl fmt::Display for AnalysisTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.0.moves();
        write!(f, "{}", self.0.title())?;
        if let Some(event) = self.0.event() {
            write!(f, ", {}", printable(event))?;
        }
        if let Some(opening) = self.0.opening() {
            write!(f, "\nopening: {opening}")?;
        }
        if let Some(judged) = moves.iter().find(|judged| judged.leaves_book()) {
            write!(f, "\nmove {} left the book: {}", judged.ply(), judged.played().played())?;
        }
        writeln!(f, "\n\nply  side   move    score  best    score    loss")?;
        moves.iter().try_for_each(|judged| self.write_row(f, judged))?;
        if !moves.iter().all(JudgedMove::is_exact) {
            writeln!(f, "~ marks an estimate; the other scores are proved")?;
        }
        write!(f, "\n{}", self.0.end().diagram().caption())?;
        match self.0.losing_move() {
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
struct Instead<'a>(&'a JudgedMove<Board>);

impl fmt::Display for Instead<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Instead(judged) = self;
        let [played, best] = [judged.played(), judged.best()]
            .map(|scored| format!("{} ({})", scored.played(), discs(judged, scored.score())));
        write!(f, "{}: {played} instead of {best}", judged.ply())
    }
}

fn discs(judged: &JudgedMove<Board>, score: Score) -> String {
    if judged.is_exact() { format!("{score:.0}") } else { format!("~{score:.1}") }
}
