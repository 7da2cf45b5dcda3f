//! Finding an endgame score, and the line that leads to it.

use std::ops::Range;

use reversi_core::{Board, Evaluator, Move, simd::Kernel};

use super::{Line, Node, Worker, scout::NullWindow};
use crate::{
    Selectivity,
    mtdf::{STEP, even_alpha, mtdf},
    stop::Stopped,
    table::Draft,
    units::MAX,
};

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    /// Scores the move that led to `child` by MTD(f) from the guess.
    /// The table keeps what each search proved, so the next repeats little.
    pub(super) fn solve_move(
        &mut self,
        child: &Node<E::State>,
        draft: Draft,
        window: Range<i32>,
        guess: i32,
    ) -> Result<(i32, Line), Stopped> {
        let score = mtdf(guess, window.clone(), MAX, |alpha| {
            Ok(-self.scout(child, NullWindow::endgame(draft, alpha).reversed())?.score)
        })?;
        let line = if score <= window.start {
            Line::new()
        } else if score < window.end && draft.selectivity == Selectivity::OFF {
            self.proved_variation(child.clone(), -score)?
        } else {
            self.variation_from_table(child.board)
        };
        Ok((score, line))
    }

    /// The moves of a node, with the one first that is likely to prove the most cheaply a score above `alpha`.
    pub(super) fn order_for_solving(
        &mut self,
        node: &Node<E::State>,
        draft: Draft,
        alpha: i32,
    ) -> Result<Vec<Move>, Stopped> {
        let candidates = self.ordered_moves(node, NullWindow::endgame(draft, even_alpha(alpha)))?;
        Ok(candidates.iter().map(|candidate| candidate.square.into()).collect())
    }

    /// Proves each move of the principal variation afresh, because the table may have lost any of them.
    fn proved_variation(
        &mut self,
        mut node: Node<E::State>,
        mut score: i32,
    ) -> Result<Line, Stopped> {
        let mut line = Line::new();
        loop {
            let draft =
                Draft { depth: node.board.empties().count(), selectivity: Selectivity::OFF };
            let keeps_score = NullWindow::endgame(draft, score - STEP);
            let candidates = self.ordered_moves(&node, keeps_score)?;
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

    fn variation_from_table(&self, mut board: Board) -> Line {
        let mut line = Line::new();
        loop {
            let hash_move = self.shared.table.probe(board).and_then(|entry| entry.best());
            let played = hash_move.map_or(Move::Pass, Move::Place);
            let Ok(after) = board.play(played) else { return line };
            line.push(played);
            board = after;
        }
    }
}
