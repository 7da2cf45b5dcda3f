use std::{fmt, path::PathBuf};

use reversi_core::{DiscDiff, Move, Position};
use reversi_search::Bound;
use serde::{Serialize, Serializer};

use crate::engine::with_commas;

/// What is proved so far. It prints as two lines, and serialises.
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
    /// The number of jobs that have been run.
    pub jobs: u64,
    /// The nodes of all those jobs.
    pub nodes: u64,
    /// The nodes of the largest.
    pub largest_job_nodes: u64,
    /// The nodes that the guesses took.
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

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing { lower, upper, jobs, .. } = self;
        let [nodes, largest] = [self.nodes, self.largest_job_nodes].map(with_commas);
        match self.is_exact() {
            true => write!(f, "the score is exactly {lower}")?,
            false => write!(f, "the score is from {lower} to {upper}")?,
        }
        self.best_move.iter().try_for_each(|best| write!(f, ", by {best}"))?;
        write!(f, "\n{jobs} jobs took {nodes} nodes, and the largest {largest}")
    }
}

impl Serialize for Standing {
    /// The fields are those of `reversi proof show --json`.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (score, bound) = self.score();
        let fields = serde_json::json!({
            "position": self.position,
            "move": self.best_move,
            "score": score,
            "bound": bound,
            "exact": self.is_exact(),
            "lower": self.lower,
            "upper": self.upper,
            "nodes": self.nodes,
            "jobs": self.jobs,
            "largest_job_nodes": self.largest_job_nodes,
            "planning_nodes": self.planning_nodes,
        });
        fields.serialize(serializer)
    }
}
