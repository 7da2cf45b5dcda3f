//! A drill in words.

use anyhow::{Result, bail};
use reversi_core::{Color, sized};
use reversi_formats::Input;
use reversi_search::{Cancel, book::Book};
use reversi_study::{
    Engine,
    opening::Opening,
    repertoire::{Attempt, Drill, Repertoire, cost_of_slip},
};

use super::lesson::Lesson;
use crate::{Status, input, wording::counted};

/// A smaller cost would print as none.
const LEAST_COST: f64 = 0.05;

pub(super) struct Drilling {
    drill: Drill,
    book: Book,
    engine: Engine,
    news: String,
}

impl Drilling {
    /// The status is a failure if there were bad lines, which have been reported.
    pub(super) fn new(
        lines: &Input,
        side: Color,
        seed: u64,
        book: Book,
        engine: Engine,
    ) -> Result<(Drilling, Status)> {
        let mut repertoire = Repertoire::new(side);
        let add = |record: reversi_core::record::Record| repertoire.add(&record.into_game());
        let status = input::for_each_in(std::slice::from_ref(lines), add)?;
        let Some(drill) = Drill::new(repertoire, seed) else {
            bail!("the repertoire has no move for {side}");
        };
        Ok((Drilling { drill, book, engine, news: String::new() }, status))
    }

    pub(super) fn summary(&self) -> String {
        let Drilling { drill, .. } = self;
        let (all, done, at_once) =
            (drill.line_count(), drill.lines_done(), drill.lines_done_at_once());
        let mut summary = format!(
            "{}: {at_once} right at once, {} after a slip, {} not done",
            counted(all, "line"),
            done - at_once,
            all - done
        );
        for miss in drill.misses() {
            summary += &match miss.game.to_string().as_str() {
                "" => format!("\nat the start, play {}", miss.answer),
                moves => format!("\nafter {moves}, play {}", miss.answer),
            };
        }
        summary
    }
}

impl Lesson for Drilling {
    const PART: &str = "line";

    fn game(&self) -> sized::Game {
        self.drill.game().to_sized()
    }

    fn heading(&self) -> String {
        let Drilling { drill, .. } = self;
        let name =
            Opening::of_game(drill.game()).map(|name| format!("   {name}")).unwrap_or_default();
        let all = counted(drill.line_count(), "line");
        format!("you play {}, {} of {all} done{name}", drill.side(), drill.lines_done())
    }

    fn news(&self) -> String {
        self.news.clone()
    }

    fn awaits_opponent(&self) -> bool {
        self.drill.awaits_opponent()
    }

    fn is_over(&self) -> bool {
        self.drill.is_line_over()
    }

    fn is_done(&self) -> bool {
        self.drill.is_line_over()
    }

    fn is_finished(&self) -> bool {
        self.drill.lines_done() == self.drill.line_count()
    }

    fn let_opponent_move(&mut self, _: &Cancel) -> Result<()> {
        if let Some(square) = self.drill.let_opponent_move() {
            self.news = format!("{} plays {square}", !self.drill.side());
        }
        Ok(())
    }

    fn play(&mut self, square: sized::Square) -> Result<()> {
        let Some(square) = square.to_standard() else {
            self.news = format!("{square} is not on the board");
            return Ok(());
        };
        self.news = match self.drill.play(square) {
            Err(illegal) => illegal.to_string(),
            Ok(Attempt::Right) if self.drill.is_line_over() => "right, and the line is done".into(),
            Ok(Attempt::Right) => "right".into(),
            Ok(Attempt::AlreadyDone) => {
                format!("{square} is right, but its lines are done; play your other move")
            }
            Ok(Attempt::Slip { answer }) => {
                let position = self.drill.game().position();
                let cost = cost_of_slip(position, [square, answer], &self.book, &mut self.engine)?;
                let cost = match cost.discs() {
                    discs @ LEAST_COST.. => format!("{discs:.1} discs"),
                    _ => "nothing".into(),
                };
                format!(
                    "your repertoire has {answer}, and {square} costs {cost}; the line will come back"
                )
            }
            Ok(_) => return Ok(()),
        };
        Ok(())
    }

    fn take_back(&mut self) -> Result<()> {
        if !self.is_over() {
            self.news = "a drill takes no move back".into();
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<Option<sized::Square>> {
        let answer = self.drill.give_up();
        if let Some(answer) = answer {
            self.news = format!("your repertoire has {answer}; the line will come back");
        }
        Ok(answer.map(Into::into))
    }

    fn next(&mut self) -> Result<bool> {
        self.news.clear();
        Ok(self.drill.next_line())
    }
}
