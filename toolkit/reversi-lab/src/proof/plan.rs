//! What the planner remembers from round to round. Losing it costs time, but no result.

use std::collections::{BTreeMap, BTreeSet};

use reversi_core::Move;
use serde::{Deserialize, Serialize};

use super::ProofJob;

/// A job gives up once it has taken this many times the size that jobs are cut to.
const PATIENCE: u64 = 4;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ProofPlan {
    /// This is the latest guess at the root's score.
    pub(super) score: Option<i32>,
    /// A question that is expected to take more nodes than this is split. The first round sets it,
    /// and later ones may raise it.
    pub(super) job_size: Option<u64>,
    pub(super) guesses: BTreeMap<ProofJob, Guess>,
    /// These questions are answered by way of their moves.
    pub(super) splits: BTreeSet<ProofJob>,
    /// Each round lists the jobs that no round before it had.
    pub(super) rounds: Vec<Vec<ProofJob>>,
    /// The guesses took this many nodes.
    pub(super) nodes: u64,
}

/// What a selective search makes of a question.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Guess {
    pub(super) holds: bool,
    pub(super) best: Option<Move>,
    /// An exact answer is expected to take this many nodes.
    pub(super) size: u64,
}

impl ProofPlan {
    pub(super) fn add_round(&mut self, jobs: &[ProofJob]) {
        let known = BTreeSet::from_iter(self.rounds.iter().flatten());
        let new = Vec::from_iter(jobs.iter().filter(|job| !known.contains(job)).copied());
        if !new.is_empty() {
            self.rounds.push(new);
        }
    }

    pub(super) fn has_job(&self, job: ProofJob) -> bool {
        self.rounds.iter().any(|round| round.contains(&job))
    }

    pub(super) fn node_limit(&self) -> u64 {
        self.job_size.map_or(u64::MAX, |size| size.saturating_mul(PATIENCE))
    }
}
