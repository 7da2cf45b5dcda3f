//! Backing the jobs' results up the tree by minimax. This file alone decides what counts as proved.

use std::collections::{HashMap, HashSet};

use reversi_core::{Board, Rules};

use super::{ProofJob, job::JobResult, plan::ProofPlan};

pub(super) const WIPE_OUT: i32 = 64;

/// The lowest and the highest score that a board may still have.
type Range = (i32, i32);

/// All boards in here are canonical.
pub(super) struct Bounds {
    from_jobs: HashMap<Board, Range>,
    /// Only these boards are looked into, which keeps the walk within the proof's tree.
    splits: HashSet<Board>,
    backed_up: HashMap<Board, Range>,
}

impl Bounds {
    pub(super) fn new(plan: &ProofPlan, outcomes: &[JobResult]) -> Bounds {
        let mut from_jobs = HashMap::new();
        for &JobResult { job, bound, .. } in outcomes {
            let (lower, upper) = from_jobs.entry(job.board).or_insert((-WIPE_OUT, WIPE_OUT));
            match bound.map(|bound| bound.clamp(-WIPE_OUT, WIPE_OUT)) {
                Some(bound) if bound >= job.score => *lower = bound.max(*lower),
                Some(bound) => *upper = bound.min(*upper),
                None => {}
            }
        }
        let splits = plan.splits.iter().map(|job| job.board).collect();
        Bounds { from_jobs, splits, backed_up: HashMap::new() }
    }

    /// Looks into one more board from now on.
    pub(super) fn split(&mut self, board: Board) {
        if self.splits.insert(board) {
            self.backed_up.clear();
        }
    }

    /// The answer to a question, if it is proved.
    pub(super) fn answer(&mut self, job: ProofJob) -> Option<bool> {
        let (lower, upper) = self.of(job.board);
        (lower >= job.score || upper < job.score).then_some(lower >= job.score)
    }

    pub(super) fn of(&mut self, board: Board) -> Range {
        if board.is_over() {
            return (board.final_score().get(), board.final_score().get());
        }
        let board = board.canonical().0;
        let own = self.from_jobs.get(&board).copied().unwrap_or((-WIPE_OUT, WIPE_OUT));
        if !self.splits.contains(&board) {
            return own;
        }
        if let Some(&known) = self.backed_up.get(&board) {
            return known;
        }
        let (mut lower, mut upper) = (-WIPE_OUT, -WIPE_OUT);
        for step in board.steps() {
            let reply = self.of(*step.after());
            (lower, upper) = (lower.max(-reply.1), upper.max(-reply.0));
        }
        let range = (lower.max(own.0), upper.min(own.1));
        self.backed_up.insert(board, range);
        range
    }
}
