use std::path::PathBuf;

use reversi_core::{DiscDiff, Move, Position};
use reversi_search::Bound;

/// What is proved so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The position whose score is proved.
    pub position: Position,
    /// The score is at least this.
    pub lower: DiscDiff,
    /// The score is at most this.
    pub upper: DiscDiff,
    /// A move that is proved to score at least `lower`, once that says anything.
    pub best_move: Option<Move>,
    /// The number of jobs that have been run, those that only guessed included.
    pub jobs: u64,
    /// The nodes of all those jobs.
    pub nodes: u64,
    /// The nodes of the largest.
    pub largest_job_nodes: u64,
    /// The nodes that planning the rounds took, outside any job.
    pub planning_nodes: u64,
    /// These files are damaged, and do not count.
    pub damaged: Vec<PathBuf>,
}

impl Standing {
    /// Whether the proof is complete.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }

    /// The score, or else the lower bound, unless only the upper one says anything.
    pub fn score(&self) -> (DiscDiff, Bound) {
        match self.best_move {
            _ if self.is_exact() => (self.lower, Bound::Exact),
            Some(_) => (self.lower, Bound::Lower),
            None => (self.upper, Bound::Upper),
        }
    }
}
