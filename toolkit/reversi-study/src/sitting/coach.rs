//! Hints, puzzles, and words for what has happened.

use std::{time::Duration, vec};

use reversi_core::{Color, Move, sized};
use reversi_search::{Cancel, Limits, player::PlayerError};

use super::Sitting;
use crate::{Aim, Engine, EngineError, Quiz, QuizError, QuizState};

const HINT_TIME: Duration = Duration::from_millis(400);
const HINT_MOVES: usize = 3;

/// An engine beside a [`Sitting`]. It gives hints, sets puzzles, and answers each request in words.
///
/// A screen shows its [`heading`](Coach::heading), the board, and its [`news`](Coach::news).
///
/// ```
/// use reversi_core::{Color, Game};
/// use reversi_search::{Options, player::{AnySize, Greedy}};
/// use reversi_study::{Engine, sitting::{Coach, Sitting}};
///
/// let sitting = Sitting::new(Game::new().to_sized(), Color::Black, Box::new(AnySize(Greedy::default())));
/// let mut coach = Coach::new(sitting, Engine::new("classic".into(), Options::default()));
/// coach.play("f5".parse()?)?;
/// coach.take_back()?;
/// assert_eq!((coach.heading(), coach.news()), ("you play black".into(), "took back f5".into()));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Coach {
    sitting: Sitting<sized::Board>,
    engine: Engine,
    /// This is the answer to the person's last request, if it was no move.
    remark: Option<String>,
    /// These puzzles are still to come.
    puzzles: vec::IntoIter<sized::Position>,
    aim: Aim,
    /// The state is that on the person's last move.
    quiz: Option<(Quiz, Option<QuizState>)>,
}

impl Coach {
    /// Watches over this sitting.
    pub fn new(sitting: Sitting<sized::Board>, engine: Engine) -> Coach {
        let (puzzles, aim) = (Vec::new().into_iter(), Aim::default());
        Coach { sitting, engine, remark: None, puzzles, aim, quiz: None }
    }

    /// What its puzzles demand.
    #[must_use]
    pub fn with_aim(self, aim: Aim) -> Coach {
        Coach { aim, ..self }
    }

    /// Puts the first of these positions on the board as a [`Quiz`], and keeps the others for
    /// [`next_puzzle`](Coach::next_puzzle). The sitting's opponent defends them all.
    ///
    /// # Errors
    ///
    /// If the first makes no quiz.
    pub fn set_puzzles(&mut self, puzzles: Vec<sized::Position>) -> Result<(), QuizError> {
        self.puzzles = puzzles.into_iter();
        self.next_puzzle().map(|_| ())
    }

    /// Goes on to the next puzzle, and says whether there was one.
    ///
    /// # Errors
    ///
    /// If it makes no quiz.
    pub fn next_puzzle(&mut self) -> Result<bool, QuizError> {
        let Some(position) = self.puzzles.next() else {
            self.remark = Some("there is no further puzzle".into());
            return Ok(false);
        };
        let quiz = Quiz::new(position, self.aim, &mut self.engine)?;
        self.sitting.restart(sized::Game::from_position(position), quiz.side());
        (self.quiz, self.remark) = (Some((quiz, None)), None);
        Ok(true)
    }

    /// The game, and whose turn it is.
    pub fn sitting(&self) -> &Sitting<sized::Board> {
        &self.sitting
    }

    /// Whether a finished game leaves nothing to do. A missed puzzle can be tried again.
    pub fn is_done(&self) -> bool {
        self.sitting.is_over() && !matches!(self.quiz, Some((_, Some(QuizState::Missed))))
    }

    /// A line with the person's side or task, and the clocks.
    pub fn heading(&self) -> String {
        let clocks = [Color::Black, Color::White].into_iter().filter_map(|side| {
            let seconds = self.sitting.time_left(side)?.as_millis().div_ceil(1000);
            Some(format!("   {side} {}:{:02}", seconds / 60, seconds % 60))
        });
        match self.quiz {
            Some((quiz, _)) => format!("{quiz} ({} more to come)", self.puzzles.len()),
            None => format!("you play {}{}", self.sitting.person(), String::from_iter(clocks)),
        }
    }

    /// A line on what came of the person's last move or request.
    pub fn news(&self) -> String {
        let events = || self.sitting.events().iter().map(ToString::to_string).collect();
        let mut news: Vec<_> = self.remark.clone().map_or_else(events, |remark| vec![remark]);
        news.extend(self.quiz.and_then(|(_, state)| Some(state?.to_string())));
        news.join("; ")
    }

    /// Does as [`Sitting::check_clock`].
    pub fn check_clock(&mut self) -> bool {
        let is_up = self.sitting.check_clock();
        self.remark.take_if(|_| is_up);
        is_up
    }

    /// Does as [`Sitting::let_opponent_move`].
    ///
    /// # Errors
    ///
    /// If the opponent fails, or the engine cannot judge the puzzle.
    pub fn let_opponent_move(&mut self, cancel: &Cancel) -> Result<(), PlayerError> {
        self.remark = None;
        self.sitting.let_opponent_move(cancel)?;
        self.judge().map_err(PlayerError::failed)
    }

    /// Plays the person's move, or tells in the news why not.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn play(&mut self, square: sized::Square) -> Result<(), EngineError> {
        self.remark = self.sitting.play(square).err().map(|refusal| refusal.to_string());
        if self.remark.is_some() { Ok(()) } else { self.judge() }
    }

    /// Does as [`Sitting::take_back`].
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn take_back(&mut self) -> Result<(), EngineError> {
        let done = self.sitting.take_back().map(|square| format!("took back {square}"));
        self.remark = done.or(Some("you have no move to take back".into()));
        self.judge()
    }

    /// Tells the best moves of a short search in the news, and gives the first of them.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn hint(&mut self) -> Result<Option<sized::Square>, EngineError> {
        let limits = Limits::default().with_time(HINT_TIME).with_top_moves(HINT_MOVES);
        let report = self.engine.search(self.sitting.game().board(), &limits, |_| {})?;
        let decimals = if report.is_exact() { 0 } else { 1 };
        let moves =
            report.moves().iter().map(|m| format!("{} {:.decimals$}", m.played(), m.score()));
        let hint =
            report.best_move().map(|_| format!("hint: {}", Vec::from_iter(moves).join(", ")));
        self.remark = hint.or(Some("the game is over".into()));
        Ok(report.best_move().and_then(Move::square))
    }

    fn judge(&mut self) -> Result<(), EngineError> {
        if let Some((quiz, state)) = &mut self.quiz {
            *state = Some(quiz.judge(self.sitting.game().position(), &mut self.engine)?);
        }
        Ok(())
    }
}
