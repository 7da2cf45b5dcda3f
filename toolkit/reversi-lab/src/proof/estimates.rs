//! What the evaluator alone makes of a question: how clear its answer is, and how large its proof.

use std::collections::HashMap;

use reversi_core::{Board, Evaluator};

use super::ProofJob;

pub(super) struct Estimates<'a, E> {
    evaluator: &'a E,
    scores: HashMap<Board, f64>,
}

impl<'a, E: Evaluator> Estimates<'a, E> {
    pub(super) fn new(evaluator: &'a E) -> Self {
        Estimates { evaluator, scores: HashMap::new() }
    }

    /// Each board that was evaluated counts as a node, as it does in a search.
    pub(super) fn nodes(&self) -> u64 {
        self.scores.len() as u64
    }

    pub(super) fn discs(&mut self, board: Board) -> f64 {
        *self.scores.entry(board).or_insert_with(|| self.evaluator.score(&board).discs())
    }

    /// By how many discs the evaluator agrees with an answer. It is negative if it disagrees.
    pub(super) fn margin(&mut self, question: ProofJob, holds: bool) -> f64 {
        let excess = self.discs(question.board) - f64::from(question.score - 1);
        if holds { excess } else { -excess }
    }

    /// The nodes that it takes to prove an answer, by a regression on solves of 18 to 28 empty
    /// squares. It is within a factor of three in two cases out of three.
    pub(super) fn size(&mut self, question: ProofJob, holds: bool) -> u64 {
        let ProofJob { board, score } = question;
        // The side that succeeds needs one move, while every move of the other has to be tried.
        let (winner, target) =
            if holds { (board, score - 1) } else { (board.swapped(), 1 - score) };
        let mobility = |board: Board| f64::from(board.legal_squares().count()).ln_1p();
        let logarithm = if holds { -4.9 } else { -4.2 }
            + 0.575 * f64::from(board.empties().count())
            + 3.1 * mobility(winner.swapped())
            - 0.62 * mobility(winner)
            - 0.066 * self.margin(question, holds).min(40.0)
            - 0.011 * f64::from(target);
        logarithm.exp() as u64
    }
}
