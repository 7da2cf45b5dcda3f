//! Finding an endgame score by null-window searches alone, and the line that leads to it.

use std::ops::Range;

use reversi_core::{Board, Evaluator, Move, simd::Kernel};

use super::{Line, Node, Worker, scout::Question};
use crate::{
    Selectivity,
    stop::Stopped,
    table::Draft,
    units::{DISC, MAX},
};

/// Final scores are even.
const STEP: i32 = 2 * DISC;

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    /// Scores the move that led to `child` by closing in on it from the guess.
    /// The table keeps what each search proved, so the next repeats little.
    pub(super) fn prove_move(
        &mut self,
        child: &Node<E::State>,
        draft: Draft,
        window: Range<i32>,
        guess: i32,
    ) -> Result<(i32, Line), Stopped> {
        let (mut lower, mut upper) = (-MAX, MAX);
        let mut alpha = guess.div_euclid(STEP) * STEP;
        let mut searches = 0;
        while lower < upper && lower < window.end && upper > window.start {
            alpha = alpha.clamp(lower.max(window.start), upper.min(window.end) - STEP);
            let score = -self.scout(child, Question::endgame(draft, alpha).reversed())?.score;
            // A guess that keeps failing the same way was far off, so take longer strides.
            let stride = if lower > -MAX && upper < MAX { 0 } else { searches / 2 * STEP };
            searches += 1;
            if score > alpha {
                (lower, alpha) = (score, score + stride);
            } else {
                (upper, alpha) = (score, score - STEP - stride);
            }
        }

        if upper <= window.start {
            Ok((upper, Line::new()))
        } else if lower < window.end && draft.selectivity == Selectivity::OFF {
            Ok((lower, self.perfect_line(child.clone(), -lower)?))
        } else {
            Ok((lower, self.remembered_line(child.board)))
        }
    }

    /// Proves each move of the line afresh, because the table may have lost any of them.
    fn perfect_line(&mut self, mut node: Node<E::State>, mut score: i32) -> Result<Line, Stopped> {
        let mut line = Line::new();
        loop {
            let draft =
                Draft { depth: node.board.empties().count(), selectivity: Selectivity::OFF };
            let keeps_score = Question::endgame(draft, score - STEP);
            let candidates = self.ranked_moves(&node, keeps_score)?;
            if let Some((last, others)) = candidates.split_last() {
                let mut chosen = last;
                for candidate in others {
                    if self.scout_move(&node, candidate, keeps_score)?.score >= score {
                        chosen = candidate;
                        break;
                    }
                }
                line.push(chosen.square.into());
                node = self.child(&node, &chosen.step(node.board));
            } else if let Some(passed) = self.pass(&node) {
                line.push(Move::Pass);
                node = passed;
            } else {
                return Ok(line);
            }
            score = -score;
        }
    }

    fn remembered_line(&self, mut board: Board) -> Line {
        let mut line = Line::new();
        loop {
            let remembered = self.shared.table.probe(board).and_then(|entry| entry.best());
            let played = remembered.map_or(Move::Pass, Move::Place);
            let Ok(after) = board.play(played) else { return line };
            line.push(played);
            board = after;
        }
    }
}
