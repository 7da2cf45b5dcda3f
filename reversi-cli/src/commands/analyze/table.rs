//! An analysis as text.

use std::fmt;

use reversi_core::{Color, Outcome, Score, sized::Board};
use reversi_formats::{GameResult, text::printable};
use reversi_study::analysis::{Analysis, JudgedMove};

use crate::wording::{self, short_line};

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

    /// The board's result, and the recorded one if that says anything else.
    fn write_result(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (end, tags) = (self.0.end(), self.0.tags());
        write!(f, "\n{}", end.diagram().caption())?;
        let on_board = end
            .outcome()
            .map(|_| GameResult::from_margin(end.final_score(Color::Black).get().into()));
        if let Some(result) = self.0.result().filter(|&result| Some(result) != on_board) {
            let source = if tags.result.is_some() { "recorded result" } else { "result" };
            let words = wording::result(result.outcome(), result.margin(), result.ending());
            write!(f, "\n{source}: {words}")?;
        }
        if let Some(komi) = tags.komi.filter(|&komi| komi != 0.0) {
            let favoured = if komi > 0.0 { Color::White } else { Color::Black };
            write!(f, "\nkomi gives {favoured} {} discs, which the scores leave out", komi.abs())?;
        }
        Ok(())
    }

    fn write_losing_move(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(judged) = self.0.losing_move() else { return Ok(()) };
        let loser = judged.color();
        // The loser on the board may have won on time.
        let has_lost =
            self.0.result().is_none_or(|result| result.outcome() == Outcome::Win(!loser));
        if judged.is_turning_point() {
            let what = if has_lost { "the game" } else { "on the board" };
            write!(f, "\n{loser} lost {what} at move {}", Instead(judged))
        } else {
            let place = if has_lost { "" } else { " on the board" };
            write!(f, "\n{loser} was already lost{place} before move {}", judged.ply())
        }
    }

    fn write_summary(&self, f: &mut fmt::Formatter<'_>, color: Color) -> fmt::Result {
        let (name, summary) = (self.0.title_of(color), self.0.summary(color));
        let about = if summary.exact { "" } else { "~" };
        write!(
            f,
            "\n{name}: {about}{:.1} discs lost, a best move in {} of {}, mistakes {}",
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
        if let Some(event) = &self.0.tags().event {
            write!(f, ", {}", printable(event))?;
        }
        if let Some(opening) = self.0.opening() {
            write!(f, "\nopening: {opening}")?;
        }
        if self.0.tags().dealt_moves > 0 {
            write!(
                f,
                "\nthe moves up to {} were dealt, and are not judged",
                self.0.tags().dealt_moves
            )?;
        }
        if let Some(judged) = moves.iter().find(|judged| judged.leaves_book()) {
            write!(f, "\nmove {} left the book: {}", judged.ply(), judged.played().played())?;
        }
        writeln!(f, "\n\nply  side   move    score  best    score    loss")?;
        moves.iter().try_for_each(|judged| self.write_row(f, judged))?;
        if !moves.iter().all(JudgedMove::is_exact) {
            writeln!(f, "~ marks an estimate; the other scores are proved")?;
        }
        self.write_result(f)?;
        self.write_losing_move(f)?;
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
