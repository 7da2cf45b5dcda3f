//! The null-window search.

use reversi_core::{Bitboard, Board, Evaluator, Square, simd::Kernel};

use super::{
    Node, Worker, horizon,
    ordering::{Candidate, Candidates},
    reductions,
};
use crate::{
    Selectivity, endgame,
    stop::Stopped,
    table::{Draft, Entry, Verdict},
    units::{self, DISC, INFINITY},
};

/// From these depths on, looking every child up in the table costs less than the searches that it saves.
const CHILD_PROBE_EMPTIES: u32 = 13;
const CHILD_PROBE_DEPTH: u32 = 6;

/// Whether a board is worth more than `alpha`.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) draft: Draft,
    pub(super) alpha: i32,
    /// The next possible score above alpha. Final scores are even, so in the endgame it is two discs up.
    pub(super) beta: i32,
    /// Whether it asks for the final score, and not for the value at a horizon.
    pub(super) is_endgame: bool,
}

impl Question {
    #[inline(always)]
    pub(super) fn midgame(draft: Draft, alpha: i32) -> Question {
        Question { draft, alpha, beta: alpha + 1, is_endgame: false }
    }

    /// `alpha` must be an even number of discs.
    #[inline(always)]
    pub(super) fn endgame(draft: Draft, alpha: i32) -> Question {
        Question { draft, alpha, beta: alpha + 2 * DISC, is_endgame: true }
    }

    /// Whether it is left to the endgame code, which has no use for the evaluator.
    #[inline(always)]
    fn is_small_endgame(self) -> bool {
        self.is_endgame && self.draft.depth <= endgame::MAX_EMPTIES
    }

    /// The same question from the other side.
    #[inline(always)]
    pub(super) fn reversed(self) -> Question {
        Question { alpha: -self.beta, beta: -self.alpha, ..self }
    }

    #[inline(always)]
    pub(super) fn after_move(self) -> Question {
        Question { draft: self.draft.after_move(), ..self.reversed() }
    }
}

/// The answer to a question, as far as the moves searched so far give it.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) verdict: Verdict,
    pub(super) best: Option<Square>,
}

impl Tally {
    pub(super) const EMPTY: Tally =
        Tally { verdict: Verdict { score: -INFINITY, pruned: false }, best: None };

    /// Says whether the move settles the question.
    #[inline(always)]
    pub(super) fn add(&mut self, square: Square, verdict: Verdict, alpha: i32) -> bool {
        if verdict.score > alpha {
            // A lower bound rests on one move, but an upper bound on all of them.
            *self = Tally { verdict, best: Some(square) };
            return true;
        }
        self.verdict.score = self.verdict.score.max(verdict.score);
        self.verdict.pruned |= verdict.pruned;
        false
    }
}

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    /// Answers a question with a fail-soft bound.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        node: &Node<E::State>,
        question: Question,
    ) -> Result<Verdict, Stopped> {
        let Question { draft, alpha, beta, .. } = question;
        if question.is_small_endgame() {
            Ok(self.solve_small(node.board, alpha))
        } else if draft.depth <= horizon::DEPTH {
            let score = self.near_horizon(node, draft, alpha, beta);
            Ok(Verdict {
                score,
                pruned: self.shared.is_hasty && draft.selectivity != Selectivity::OFF,
            })
        } else {
            self.kernel.enter(
                #[inline(always)]
                move || self.scout_interior(node, question),
            )
        }
    }

    /// Answers a node's question for one of its moves.
    #[inline(always)]
    pub(super) fn scout_move(
        &mut self,
        node: &Node<E::State>,
        candidate: &Candidate,
        question: Question,
    ) -> Result<Verdict, Stopped> {
        let (step, reply) = (candidate.step(node.board), question.after_move());
        if reply.is_small_endgame() {
            return Ok(-self.solve_small(*step.after(), reply.alpha));
        }
        let child = self.child(node, &step);
        if candidate.reduction > 0 {
            let draft =
                Draft { depth: reply.draft.depth - u32::from(candidate.reduction), ..reply.draft };
            let score = -self.scout(&child, Question { draft, ..reply })?.score;
            if score <= question.alpha {
                return Ok(Verdict { score, pruned: true });
            }
        }
        Ok(-self.scout(&child, reply)?)
    }

    #[inline(always)]
    fn solve_small(&mut self, board: Board, alpha: i32) -> Verdict {
        Verdict::sure(self.endgame.solve(board, alpha / DISC) * DISC)
    }

    #[inline(always)]
    fn scout_interior(
        &mut self,
        node: &Node<E::State>,
        question: Question,
    ) -> Result<Verdict, Stopped> {
        let Question { draft, alpha, .. } = question;
        let (board, table) = (node.board, self.shared.table);
        self.kernel.prefetch(table.bucket(board));
        self.count_node();
        self.check_stop()?;

        if question.is_endgame
            && let Some(ceiling) = endgame::stability_cutoff(board, draft.depth, alpha / DISC)
        {
            return Ok(Verdict::sure(ceiling * DISC));
        }
        let squares = self.kernel.legal_squares(board);
        if squares.is_empty() {
            return match self.pass(node) {
                Some(passed) => Ok(-self.scout(&passed, question.reversed())?),
                None => Ok(Verdict::sure(units::final_score(board))),
            };
        }

        let entry = table.probe(board);
        if let Some(verdict) = entry.and_then(|entry| entry.verdict(draft, alpha)) {
            return Ok(verdict);
        }
        let tally = match self.probcut(node, question)? {
            Some(verdict) => Tally { verdict, best: None },
            None => {
                let remembered = match entry.and_then(Entry::best) {
                    None => self.rehearse(node, question)?,
                    known => known,
                };
                self.scout_moves(node, question, squares, remembered)?
            }
        };
        table.store(board, Entry::new(draft, alpha, tally.verdict, tally.best));
        Ok(tally.verdict)
    }

    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node<E::State>,
        question: Question,
        mut squares: Bitboard,
        remembered: Option<Square>,
    ) -> Result<Tally, Stopped> {
        let mut tally = Tally::EMPTY;
        let mut candidates = Candidates::new();

        // The table's move usually settles the question, which saves ranking the others.
        if let Some(square) = remembered {
            let verdict = self.scout_move(node, &self.candidate(node.board, square), question)?;
            if tally.add(square, verdict, question.alpha) {
                return Ok(tally);
            }
            squares ^= square;
        }

        for square in squares {
            let candidate = self.candidate(node.board, square);
            self.kernel.prefetch(self.shared.table.bucket(candidate.after(node.board)));
            candidates.push(candidate);
        }
        if self.settle_from_table(node, question, &mut candidates, &mut tally) {
            return Ok(tally);
        }
        self.rank(node, question, &mut candidates)?;
        if self.shared.is_hasty {
            reductions::assign(question, &mut candidates, remembered.is_some());
        }

        self.scout_in_order(node, question, &candidates, tally, remembered.is_some())
    }

    /// Searches moves until one settles the question.
    #[inline(always)]
    pub(super) fn scout_in_order(
        &mut self,
        node: &Node<E::State>,
        question: Question,
        candidates: &[Candidate],
        mut tally: Tally,
        mut eldest_failed: bool,
    ) -> Result<Tally, Stopped> {
        for (index, candidate) in candidates.iter().enumerate() {
            // Young brothers wait: once one move has failed, the others probably will too.
            if eldest_failed && self.should_share(question, candidates.len() - index) {
                return self.share(node, question, &candidates[index..], tally);
            }
            let verdict = self.scout_move(node, candidate, question)?;
            if tally.add(candidate.square, verdict, question.alpha) {
                break;
            }
            eldest_failed = true;
        }
        Ok(tally)
    }

    /// Takes out the moves whose results the table has, and says whether one settles the question.
    #[inline(always)]
    fn settle_from_table(
        &self,
        node: &Node<E::State>,
        question: Question,
        candidates: &mut Candidates,
        tally: &mut Tally,
    ) -> bool {
        if question.draft.depth
            < if question.is_endgame { CHILD_PROBE_EMPTIES } else { CHILD_PROBE_DEPTH }
        {
            return false;
        }
        let reply = question.after_move();
        for index in (0..candidates.len()).rev() {
            let entry = self.shared.table.probe(candidates[index].after(node.board));
            if let Some(verdict) = entry.and_then(|entry| entry.verdict(reply.draft, reply.alpha))
                && tally.add(candidates.swap_remove(index).square, -verdict, question.alpha)
            {
                return true;
            }
        }
        false
    }
}
