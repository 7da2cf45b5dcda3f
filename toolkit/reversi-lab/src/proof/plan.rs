//! What the planner remembers from round to round. Losing it costs time, but no result.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{ProofJob, job::Guess};

/// A job gives up once it has taken this many times the size that jobs are cut to.
const PATIENCE: u64 = 4;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ProofPlan {
    /// This is the latest guess at the root's score.
    pub(super) score: Option<i32>,
    /// The number of workers, once the user has named one.
    pub(super) workers: Option<usize>,
    /// The jobs of the latest round are cut to this many nodes.
    pub(super) job_size: Option<u64>,
    /// A stored plan may hold guesses that no job made.
    pub(super) guesses: BTreeMap<ProofJob, StoredGuess>,
    /// These questions are answered by way of their moves, so a job only has to guess at them.
    pub(super) splits: BTreeSet<ProofJob>,
    pub(super) rounds: Vec<Vec<ProofJob>>,
    /// The planning took this many nodes.
    pub(super) nodes: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGuess {
    #[serde(flatten)]
    pub(super) guess: Guess,
    /// The format requires this estimate of the nodes, so it is written back.
    size: u64,
}

impl ProofPlan {
    pub(super) fn has_job(&self, job: ProofJob) -> bool {
        self.rounds.iter().any(|round| round.contains(&job))
    }

    pub(super) fn node_limit(&self) -> u64 {
        self.job_size.map_or(u64::MAX, |size| size.saturating_mul(PATIENCE))
    }
}
