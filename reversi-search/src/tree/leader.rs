//! The tree as the root of the search sees it.

use std::ops::Range;

use reversi_core::{Board, Evaluator, Move, Square, Step, simd::Kernel};

use super::{Line, Node, Worker, scout::NullWindow};
use crate::{StopReason, clock::Stability, mtdf::even_alpha, stop::Stopped, table::Draft};

/// What the root asks of the search below it. Behind this trait, the root is compiled only once.
pub(crate) trait Tree {
    /// The score of a move, and the best play after it.
    /// Outside the open `window` the score is only a bound, and the line may be empty.
    fn value_of_move(
        &mut self,
        step: &Step,
        draft: Draft,
        window: Range<i32>,
        guess: i32,
    ) -> Result<(i32, Line), Stopped>;

    /// Scouts moves on all threads, and gives one that seems to score above `floor`. The table
    /// keeps what this finds, so valuing the moves afterwards repeats little.
    ///
    /// `draft` is the root's. Where there is nothing to share, it gives the first move unseen.
    fn find_rival(
        &mut self,
        squares: &[Square],
        draft: Draft,
        floor: i32,
    ) -> Result<Option<Square>, Stopped>;

    /// The moves, with the one first that is likely to prove the most cheaply a score above `alpha`.
    fn order_for_solving(&mut self, draft: Draft, alpha: i32) -> Result<Vec<Move>, Stopped>;

    /// Fails if a limit is met, or the time left is too short for another iteration.
    fn check_before_iteration(&mut self, stability: Stability) -> Result<(), Stopped>;

    /// The nodes of all threads, as far as they have reported them.
    fn total_nodes(&mut self) -> u64;

    fn stop_reason(&self) -> Option<StopReason>;
}

/// The worker that has the root.
pub(crate) struct Leader<'a, K, E: Evaluator> {
    worker: Worker<'a, K, E>,
    root: Node<E::State>,
}

impl<'a, K: Kernel, E: Evaluator> Leader<'a, K, E> {
    pub(crate) fn new(worker: Worker<'a, K, E>, board: Board) -> Self {
        let root = Node { board, state: worker.shared.evaluator.state(&board) };
        Leader { worker, root }
    }
}

impl<K: Kernel, E: Evaluator> Tree for Leader<'_, K, E> {
    fn value_of_move(
        &mut self,
        step: &Step,
        draft: Draft,
        window: Range<i32>,
        guess: i32,
    ) -> Result<(i32, Line), Stopped> {
        let child = self.worker.child(&self.root, step);
        if draft.reaches_end(child.board) {
            self.worker.solve_move(&child, draft, window, guess)
        } else {
            self.worker.aspiration_search(&child, draft, window, guess)
        }
    }

    fn find_rival(
        &mut self,
        squares: &[Square],
        draft: Draft,
        floor: i32,
    ) -> Result<Option<Square>, Stopped> {
        let board = self.root.board;
        let window = if draft.reaches_end(board) {
            NullWindow::endgame(draft, even_alpha(floor))
        } else {
            NullWindow::midgame(draft, floor)
        };
        if !self.worker.can_share(window.after_move()) {
            return Ok(squares.first().copied());
        }
        let moves = squares.iter().map(|&square| self.worker.candidate(board, square));
        Ok(self.worker.find_rival(&self.root, window, &Vec::from_iter(moves))?.best)
    }

    fn order_for_solving(&mut self, draft: Draft, alpha: i32) -> Result<Vec<Move>, Stopped> {
        self.worker.order_for_solving(&self.root, draft, alpha)
    }

    fn check_before_iteration(&mut self, stability: Stability) -> Result<(), Stopped> {
        self.worker.report_nodes();
        self.worker.watch().check_before_iteration(stability);
        self.worker.check_stop()
    }

    fn total_nodes(&mut self) -> u64 {
        self.worker.report_nodes();
        self.worker.watch().nodes()
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.worker.watch().reason()
    }
}
