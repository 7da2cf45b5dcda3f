//! The null-window search, with its transposition cutoffs.

use reversi_core::{Bitboard, Board, Evaluator, Square, simd::Kernel};

use super::{
    Node, Worker, horizon,
    ordering::{Candidate, Candidates, put_first},
    reductions,
};
use crate::{
    Selectivity, endgame,
    stop::Stopped,
    table::{Draft, Entry, FailSoft},
    units::{self, DISC, INFINITY},
};

/// From these depths on, the enhanced transposition cutoff (ETC) costs less than the searches that it saves.
/// In a solve, the children must be large enough to be in the table at all.
const ETC_EMPTIES: u32 = endgame::MAX_EMPTIES + 2;
const ETC_DEPTH: u32 = 6;

/// A null window, which tests whether a board is worth more than `alpha` at some draft.
#[derive(Clone, Copy)]
pub(super) struct NullWindow {
    pub(super) draft: Draft,
    pub(super) alpha: i32,
    /// The next possible score above alpha. Final scores are even, so in the endgame it is two discs up.
    pub(super) beta: i32,
    /// Whether it asks for the final score, and not for the value at a horizon.
    pub(super) is_endgame: bool,
}

impl NullWindow {
    #[inline(always)]
    pub(super) fn midgame(draft: Draft, alpha: i32) -> NullWindow {
        NullWindow { draft, alpha, beta: alpha + 1, is_endgame: false }
    }

    /// `alpha` must be an even number of discs.
    #[inline(always)]
    pub(super) fn endgame(draft: Draft, alpha: i32) -> NullWindow {
        NullWindow { draft, alpha, beta: alpha + 2 * DISC, is_endgame: true }
    }

    /// Whether it is left to the endgame code, which has no use for the evaluator.
    #[inline(always)]
    fn is_small_endgame(self) -> bool {
        self.is_endgame && self.draft.depth <= endgame::MAX_EMPTIES
    }

    #[inline(always)]
    fn uses_table(self) -> bool {
        !self.is_small_endgame() && self.draft.depth > horizon::DEPTH
    }

    /// The same window from the other side.
    #[inline(always)]
    pub(super) fn reversed(self) -> NullWindow {
        NullWindow { alpha: -self.beta, beta: -self.alpha, ..self }
    }

    #[inline(always)]
    pub(super) fn after_move(self) -> NullWindow {
        NullWindow { draft: self.draft.after_move(), ..self.reversed() }
    }
}

/// A node's result, as far as the moves searched so far give it.
#[derive(Clone, Copy)]
pub(super) struct BestSoFar {
    pub(super) result: FailSoft,
    pub(super) best: Option<Square>,
}

impl BestSoFar {
    pub(super) const EMPTY: BestSoFar =
        BestSoFar { result: FailSoft { score: -INFINITY, pruned: false }, best: None };

    /// Says whether the move fails high, which cuts the others off.
    #[inline(always)]
    pub(super) fn add(&mut self, square: Square, result: FailSoft, alpha: i32) -> bool {
        if result.score > alpha {
            // A lower bound rests on one move, but an upper bound on all of them.
            *self = BestSoFar { result, best: Some(square) };
            return true;
        }
        self.result.score = self.result.score.max(result.score);
        self.result.pruned |= result.pruned;
        false
    }
}

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    /// Searches a node with a null window, and gives a fail-soft bound.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
    ) -> Result<FailSoft, Stopped> {
        let NullWindow { draft, alpha, beta, .. } = window;
        if window.is_small_endgame() {
            Ok(self.solve_small(node.board, alpha))
        } else if draft.depth <= horizon::DEPTH {
            let score = self.near_horizon(node, draft, alpha, beta);
            Ok(FailSoft {
                score,
                pruned: self.shared.reduces_depth && draft.selectivity != Selectivity::OFF,
            })
        } else {
            self.kernel.enter(
                #[inline(always)]
                move || self.scout_interior(node, window),
            )
        }
    }

    /// Searches one move with its node's window. A reduced move that fails high is searched again in full.
    #[inline(always)]
    pub(super) fn scout_move(
        &mut self,
        node: &Node<E::State>,
        candidate: &Candidate,
        window: NullWindow,
    ) -> Result<FailSoft, Stopped> {
        let (step, reply) = (candidate.step(node.board), window.after_move());
        if reply.is_small_endgame() {
            return Ok(-self.solve_small(*step.after(), reply.alpha));
        }
        let child = self.child(node, &step);
        if candidate.reduction > 0 {
            let draft =
                Draft { depth: reply.draft.depth - u32::from(candidate.reduction), ..reply.draft };
            let score = -self.scout(&child, NullWindow { draft, ..reply })?.score;
            if score <= window.alpha {
                return Ok(FailSoft { score, pruned: true });
            }
        }
        Ok(-self.scout(&child, reply)?)
    }

    #[inline(always)]
    fn solve_small(&mut self, board: Board, alpha: i32) -> FailSoft {
        let (score, nodes) = endgame::solve(self.shared.simd, self.endgames, board, alpha / DISC);
        self.nodes += nodes;
        FailSoft::proved(score * DISC)
    }

    #[inline(always)]
    fn scout_interior(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
    ) -> Result<FailSoft, Stopped> {
        let NullWindow { draft, alpha, .. } = window;
        let (board, table) = (node.board, self.shared.table);
        self.kernel.prefetch(table.bucket(board));
        self.count_node();
        self.check_stop()?;

        if window.is_endgame
            && let Some(ceiling) =
                endgame::stability_cutoff(self.kernel, board, draft.depth, alpha / DISC)
        {
            return Ok(FailSoft::proved(ceiling * DISC));
        }
        let squares = self.kernel.legal_squares(board);
        if squares.is_empty() {
            return match self.pass(node) {
                Some(passed) => Ok(-self.scout(&passed, window.reversed())?),
                None => Ok(FailSoft::proved(units::final_score(board))),
            };
        }

        // A transposition cutoff needs a bound in the table that is thorough enough.
        let entry = table.probe(board);
        if let Some(result) = entry.and_then(|entry| entry.cutoff(draft, alpha)) {
            return Ok(result);
        }
        let so_far = match self.probcut(node, window)? {
            Some(result) => BestSoFar { result, best: None },
            None => {
                let hash_move = match entry.and_then(Entry::best) {
                    None => self.internal_iterative_deepening(node, window)?,
                    known => known,
                };
                self.scout_moves(node, window, squares, hash_move)?
            }
        };
        table.store(board, Entry::new(draft, alpha, so_far.result, so_far.best));
        Ok(so_far.result)
    }

    #[inline(always)]
    fn scout_moves(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
        mut squares: Bitboard,
        hash_move: Option<Square>,
    ) -> Result<BestSoFar, Stopped> {
        let mut so_far = BestSoFar::EMPTY;
        let mut candidates = Candidates::new();
        let shares_at_once = self.can_share(window) && self.doubts_eldest(node, window);

        // The hash move usually fails high, which saves ordering the others.
        if let Some(square) = hash_move.filter(|_| !shares_at_once) {
            let result = self.scout_move(node, &self.candidate(node.board, square), window)?;
            if so_far.add(square, result, window.alpha) {
                return Ok(so_far);
            }
            squares ^= square;
        }

        for square in squares {
            let candidate = self.candidate(node.board, square);
            if window.after_move().uses_table() {
                self.kernel.prefetch(self.shared.table.bucket(candidate.after(node.board)));
            }
            candidates.push(candidate);
        }
        if self.enhanced_transposition_cutoff(node, window, &mut candidates, &mut so_far) {
            return Ok(so_far);
        }
        self.order_moves(node, window, &mut candidates)?;
        if shares_at_once {
            put_first(&mut candidates, hash_move);
        }
        if self.shared.reduces_depth {
            reductions::assign(window, &mut candidates, hash_move.is_some());
        }

        self.scout_in_order(
            node,
            window,
            &candidates,
            so_far,
            shares_at_once || hash_move.is_some(),
        )
    }

    /// Searches moves until one fails high. Other threads may join once all are expected to fail low.
    #[inline(always)]
    pub(super) fn scout_in_order(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
        candidates: &[Candidate],
        mut so_far: BestSoFar,
        mut expects_failures: bool,
    ) -> Result<BestSoFar, Stopped> {
        for (index, candidate) in candidates.iter().enumerate() {
            if expects_failures && self.can_share(window) && index + 1 < candidates.len() {
                return self.share(node, window, &candidates[index..], so_far);
            }
            let result = self.scout_move(node, candidate, window)?;
            if so_far.add(candidate.square, result, window.alpha) {
                break;
            }
            // Young brothers wait: once one move has failed low, the others probably will too.
            expects_failures = true;
        }
        Ok(so_far)
    }

    /// Takes out the moves whose results the transposition table has, and says whether one fails high.
    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &self,
        node: &Node<E::State>,
        window: NullWindow,
        candidates: &mut Candidates,
        so_far: &mut BestSoFar,
    ) -> bool {
        if window.draft.depth < if window.is_endgame { ETC_EMPTIES } else { ETC_DEPTH } {
            return false;
        }
        let reply = window.after_move();
        for index in (0..candidates.len()).rev() {
            let entry = self.shared.table.probe(candidates[index].after(node.board));
            if let Some(result) = entry.and_then(|entry| entry.cutoff(reply.draft, reply.alpha))
                && so_far.add(candidates.swap_remove(index).square, -result, window.alpha)
            {
                return true;
            }
        }
        false
    }
}
