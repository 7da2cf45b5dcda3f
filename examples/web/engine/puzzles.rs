//! The puzzles of a game, and the defence against an attempt at one.

use std::collections::BTreeMap;

use reversi_core::Color;
use reversi_search::{Cancel, Goal, Limits};
use reversi_study::{Aim, Puzzle, Quiz, QuizState};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, game, record, worker::WorkerEngine};

/// A person can hope to count out so many.
const MOST_EMPTIES: u32 = 16;

#[wasm_bindgen]
impl WorkerEngine {
    /// The chances that either side missed, in the order of the game.
    pub fn puzzles(&mut self, record: &str) -> Result<String> {
        let (game, tags) = record::read(record)?;
        let (engine, cancel) = (&mut self.engine, Cancel::default());
        let (sides, mut rows) = ([Color::Black, Color::White], BTreeMap::new());
        // Where the result was at stake too, that puzzle replaces the one about the score.
        for aim in [Aim::BestScore, Aim::Win] {
            let puzzles =
                Puzzle::find_in(&game, &tags, &sides, MOST_EMPTIES, aim, engine, &cancel)?;
            for puzzle in puzzles {
                let row = json!({
                    "ply": puzzle.ply(),
                    "played": puzzle.played(),
                    "answer": puzzle.answer(),
                    "task": Quiz::new(puzzle.problem().position(), aim, engine)?.to_string(),
                    "best_score": aim == Aim::BestScore,
                });
                rows.insert(puzzle.ply(), row);
            }
        }
        Ok(json!(Vec::from_iter(rows.into_values())).to_string())
    }

    /// How an attempt at the puzzle after `start` stands, and the best reply if one is due.
    pub fn defend(&mut self, start: &str, attempt: &str, best_score: bool) -> Result<String> {
        let aim = if best_score { Aim::BestScore } else { Aim::Win };
        let quiz = Quiz::new(game::read(start)?.position(), aim, &mut self.engine)?;
        let position = game::read(attempt)?.position();
        let verdict = match quiz.judge(position, &mut self.engine)? {
            QuizState::Solved => json!({ "state": "solved" }),
            QuizState::Open if position.turn() == quiz.side() => json!({ "state": "open" }),
            QuizState::Open => {
                let (goal, limits) = (Goal::default(), Limits::default());
                let report = self.engine.solve(position.board(), goal, &limits, |_| {})?;
                json!({ "state": "open", "reply": report.best_move() })
            }
            _ => json!({ "state": "missed" }),
        };
        Ok(verdict.to_string())
    }
}
