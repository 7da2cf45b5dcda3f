//! Principal variation search: finding a midgame score, and the line that leads to it.

use std::ops::Range;

use reversi_core::{Evaluator, Move, simd::Kernel};

use super::{
    Line, Node, Worker,
    ordering::Candidate,
    scout::{BestSoFar, NullWindow},
};
use crate::{
    stop::Stopped,
    table::{Draft, Entry, FailSoft},
    units::{self, DISC, INFINITY},
};

/// Shallower searches swing too much for the last score to be a good guess.
const ASPIRATION_DEPTH: u32 = 4;
const ASPIRATION_WIDTH: i32 = 3 * DISC / 2;

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    /// Scores the move that led to `child`, widening an aspiration window around the guess until the score fits.
    pub(super) fn aspiration_search(
        &mut self,
        child: &Node<E::State>,
        draft: Draft,
        window: Range<i32>,
        guess: i32,
    ) -> Result<(i32, Line), Stopped> {
        let mut line = Line::new();
        let mut score = guess;
        if guess <= window.start {
            score = -self.scout(child, NullWindow::midgame(draft, window.start).reversed())?.score;
            if score <= window.start {
                return Ok((score, line));
            }
        }

        let mut width =
            if draft.depth < ASPIRATION_DEPTH { 2 * INFINITY } else { ASPIRATION_WIDTH };
        let (mut alpha, mut beta) = (score - width, score + width);
        loop {
            (alpha, beta) = (
                alpha.clamp(window.start, window.end - 1),
                beta.clamp(window.start + 1, window.end),
            );
            score = -self.principal_variation_search(child, draft, -beta, -alpha, &mut line)?;
            width = (2 * width).min(2 * INFINITY);
            if score <= alpha && score > window.start {
                alpha = score - width;
            } else if score >= beta && score < window.end {
                beta = score + width;
            } else {
                return Ok((score, line));
            }
        }
    }

    /// Fail-soft alpha-beta that only scouts the moves after the first, expecting them to be worse.
    ///
    /// It takes no scores from the table, so that the line is always whole.
    pub(super) fn principal_variation_search(
        &mut self,
        node: &Node<E::State>,
        draft: Draft,
        alpha: i32,
        beta: i32,
        line: &mut Line,
    ) -> Result<i32, Stopped> {
        line.clear();
        if draft.depth == 0 {
            return Ok(self.near_horizon(node, draft, alpha, beta));
        }
        self.count_node();
        let mut candidates = self.ordered_moves(node, NullWindow::midgame(draft, alpha))?;
        if candidates.is_empty() {
            let Some(passed) = self.pass(node) else { return Ok(units::final_score(node.board)) };
            let score = -self.principal_variation_search(&passed, draft, -beta, -alpha, line)?;
            line.insert(0, Move::Pass);
            return Ok(score);
        }

        let (mut best, mut best_square) = (-INFINITY, None);
        let mut continuation = Line::new();
        for index in 0..candidates.len() {
            let floor = alpha.max(best);
            // The later moves get a null window. Only one that fails high is searched again in full.
            if index > 0 {
                let rest = &mut candidates[index..];
                let so_far = self.find_rival(node, NullWindow::midgame(draft, floor), rest)?;
                let Some(rival) = rest.iter().position(|other| Some(other.square) == so_far.best)
                else {
                    best = best.max(so_far.result.score);
                    break;
                };
                rest.rotate_left(rival);
            }
            let candidate = candidates[index];
            let child = self.child(node, &candidate.step(node.board));
            let score = -self.principal_variation_search(
                &child,
                draft.after_move(),
                -beta,
                -floor,
                &mut continuation,
            )?;
            best = best.max(score);
            if score > floor {
                best_square = Some(candidate.square);
                line.clone_from(&continuation);
                line.insert(0, candidate.square.into());
            }
            if best >= beta {
                break;
            }
        }

        let result = FailSoft { score: best, pruned: true };
        self.shared.table.store(node.board, Entry::new(draft, alpha, result, best_square));
        Ok(best)
    }

    /// Looks for a move that beats the best so far, on all threads that are idle.
    pub(super) fn find_rival(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
        candidates: &[Candidate],
    ) -> Result<BestSoFar, Stopped> {
        self.kernel.enter(
            #[inline(always)]
            || self.scout_in_order(node, window, candidates, BestSoFar::EMPTY, true),
        )
    }
}
