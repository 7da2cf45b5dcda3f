//! Finding the chances that were missed.

use std::fmt;

use reversi_core::{Color, DiscDiff, Move, Rules, Score, SquareSet, record::Problem, sized};
use reversi_formats::Tags;
use reversi_search::{Cancel, Goal, Limits};

use crate::{Aim, Engine, EngineError};

/// A position in which one move wins or draws and every other loses, and the player chose another.
/// With [`Aim::BestScore`], it is enough that every other move gives away discs.
///
/// It prints as a line of OBF, with the score of every move.
#[derive(Clone, Debug)]
pub struct Puzzle {
    problem: Problem<sized::Board>,
    ply: usize,
    answer: sized::Move,
    played: sized::Move,
}

impl Puzzle {
    /// The puzzles that these sides missed in a game, with at most so many empty squares.
    /// A move that was dealt missed nothing. If it is cancelled, it has only some of them.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn find_in(
        game: &sized::Game,
        tags: &Tags,
        sides: &[Color],
        most_empties: u32,
        aim: Aim,
        engine: &mut Engine,
        cancel: &Cancel,
    ) -> Result<Vec<Puzzle>, EngineError> {
        let (goal, limits) =
            (Goal::default().with_all_moves(true), Limits::default().with_cancel(cancel.clone()));
        let holds_draw = limits.clone().with_window(DiscDiff::new(-1), DiscDiff::new(0));
        let mut puzzles = Vec::new();
        let placed = game.history().iter().filter(|(_, played)| *played != Move::Pass);
        for (ply, &(position, played)) in (1..).zip(placed).skip(tags.dealt_moves) {
            let board = position.board();
            if board.empties().count() > most_empties || !sides.contains(&position.turn()) {
                continue;
            }
            let outcomes = match aim {
                Aim::Win => engine.solve(board, goal, &holds_draw, |_| {})?,
                Aim::BestScore => engine.solve(board, goal, &limits, |_| {})?,
            };
            let enough = if aim == Aim::Win { Score::ZERO } else { outcomes.score() };
            let holding = outcomes.moves().iter().filter(|scored| scored.score() >= enough);
            let [answer] = Vec::from_iter(holding.map(|scored| scored.played()))[..] else {
                continue;
            };
            if answer == played {
                continue;
            }
            let report = engine.solve(board, goal, &limits, |_| {})?;
            if cancel.is_cancelled() {
                break;
            }
            let problem = report.exact_move_scores().fold(
                Problem::new(position),
                |problem, (played, score)| {
                    problem
                        .with_move_score(played, score)
                        .expect("a solve's scores are possible ones")
                },
            );
            puzzles.push(Puzzle { problem, ply, answer, played });
        }
        Ok(puzzles)
    }

    /// The position, with the score of every move.
    pub fn problem(&self) -> &Problem<sized::Board> {
        &self.problem
    }

    /// The number of the move in its game, from 1, passes not counted.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The move that was played instead.
    pub fn played(&self) -> sized::Move {
        self.played
    }

    /// The only move that meets the aim.
    pub fn answer(&self) -> sized::Move {
        self.answer
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)
    }
}
