//! Judging a person's attempt at an endgame.

use std::fmt;

use reversi_core::{Color, Rules, SquareSet, sized::Position};
use reversi_search::{Goal, Limits};

use crate::{Engine, EngineError};

/// The task of getting the best result out of a position, against perfect defence.
///
/// It prints as that task: to win, to win by as much as can be, to draw, or to lose by no more than must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quiz {
    side: Color,
    /// This is the lowest final score that solves it.
    target: i32,
    aim: Aim,
}

/// What a puzzle demands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Any win is as good as another.
    #[default]
    Win,
    /// No disc may be given away.
    BestScore,
}

/// How an attempt at a [`Quiz`] stands. It prints as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuizState {
    /// The result can still be reached.
    Open,
    /// The game has ended with it.
    Solved,
    /// It is out of reach.
    Missed,
}

/// Why a position makes no [`Quiz`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum QuizError {
    /// Perfect defence would keep the person waiting.
    #[error("a puzzle has at most {} empty squares", Quiz::MOST_EMPTIES)]
    TooLarge,
    /// There is no move to make.
    #[error("this game is over, so it is no puzzle")]
    Over,
    /// The engine cannot be set up.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Quiz {
    /// The most empty squares that its position may have.
    pub const MOST_EMPTIES: u32 = 24;

    /// The task for the side to move.
    ///
    /// # Errors
    ///
    /// If the position is too large, or the game is over.
    pub fn new(position: Position, aim: Aim, engine: &mut Engine) -> Result<Quiz, QuizError> {
        Quiz::check(position)?;
        let side = position.turn();
        let best = solve(position, side, engine)?;
        Ok(Quiz { side, target: if aim == Aim::Win { best.min(1) } else { best }, aim })
    }

    /// Says whether a position makes a quiz, without solving it.
    ///
    /// # Errors
    ///
    /// If the position is too large, or the game is over.
    pub fn check(position: Position) -> Result<(), QuizError> {
        match position.board() {
            board if board.is_over() => Err(QuizError::Over),
            board if board.empties().count() > Quiz::MOST_EMPTIES => Err(QuizError::TooLarge),
            _ => Ok(()),
        }
    }

    /// The side that has the task.
    pub fn side(&self) -> Color {
        self.side
    }

    /// Judges a position that the attempt has reached.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn judge(&self, position: Position, engine: &mut Engine) -> Result<QuizState, EngineError> {
        Ok(match solve(position, self.side, engine)? >= self.target {
            false => QuizState::Missed,
            true if position.board().is_over() => QuizState::Solved,
            true => QuizState::Open,
        })
    }
}

fn solve(position: Position, side: Color, engine: &mut Engine) -> Result<i32, EngineError> {
    let report = engine.solve(position.board(), Goal::default(), &Limits::default(), |_| {})?;
    let score = report.score().to_fixed(1);
    Ok(if position.turn() == side { score } else { -score })
}

impl fmt::Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            1.. if self.aim == Aim::Win => write!(f, "{} to play and win", self.side),
            margin @ 1.. => write!(f, "{} to play and win by {margin}", self.side),
            0 => write!(f, "{} to play and draw", self.side),
            loss => write!(f, "{} to play and lose by only {}", self.side, -loss),
        }
    }
}

impl fmt::Display for QuizState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            QuizState::Open => "right so far",
            QuizState::Solved => "solved",
            QuizState::Missed => "it has slipped; take back to try again",
        })
    }
}
