//! Choosing the jobs of a round, and their size.

use std::{cmp::Reverse, collections::HashSet};

use reversi_core::{Board, Evaluator};

use super::{
    ProofJob,
    bounds::Bounds,
    job::JobResult,
    plan::ProofPlan,
    tree::{JobSizes, Leaf, Tree},
};

const DEFAULT_WORKERS: usize = 20;
/// A worker's share is cut into at least this many jobs, so that the last of a round ends soon.
const JOBS_PER_WORKER: u64 = 4;
/// A smaller job would take less time than starting a process for it.
const SMALLEST_JOB_SIZE: u64 = 500_000;
/// A job of this many nodes takes a few minutes. So a kill loses little.
const LARGEST_JOB_SIZE: u64 = 2_000_000_000;
/// Doubts take many rounds to settle, so their jobs are this many times smaller.
const DOUBTFUL_DIVISOR: u64 = 16;
const SMALLEST_DOUBTFUL_SIZE: u64 = 250_000;
/// Late jobs are cut as if this part of the work so far were still to come, which saves rounds.
const SPENT_DIVISOR: u64 = 8;

/// The jobs of the latest round that have not been run, and are still of use.
pub(super) fn unfinished(root: Board, plan: &ProofPlan, outcomes: &[JobResult]) -> Vec<ProofJob> {
    let mut bounds = Bounds::new(plan, outcomes);
    let (lower, upper) = bounds.of(root);
    let finished = HashSet::<ProofJob>::from_iter(outcomes.iter().map(|outcome| outcome.job));
    let round = plan.rounds.last().filter(|_| lower < upper).into_iter().flatten().copied();
    round.filter(|&job| !finished.contains(&job) && bounds.answer(job).is_none()).collect()
}

/// Adds a round to the plan, and returns its jobs, the largest first.
pub(super) fn add_round(
    root: Board,
    plan: &mut ProofPlan,
    outcomes: &[JobResult],
    evaluator: &impl Evaluator,
) -> Vec<ProofJob> {
    let workers = plan.workers.unwrap_or(DEFAULT_WORKERS).max(1) as u64;
    let spent = outcomes.iter().map(|outcome| outcome.nodes).fold(0, u64::saturating_add);
    let mut tree = Tree::new(root, plan, outcomes, evaluator);
    let (mut leaves, sizes) = cut_for(workers, spent, &mut tree);
    let evaluations = tree.evaluations();

    // A wrong belief wastes the work that rests on it, so the rest waits while any is in doubt.
    // That is not worth a round if all that is left is a job for each worker.
    let mut job_size = sizes.clear;
    if leaves.iter().any(|leaf| leaf.is_doubtful) && total(&leaves) / workers > sizes.clear {
        leaves.retain(|leaf| leaf.is_doubtful);
        job_size = sizes.doubtful;
    }
    leaves.sort_by_key(|leaf| Reverse(leaf.size));
    let jobs = Vec::from_iter(leaves.iter().map(|leaf| leaf.job));
    if !jobs.is_empty() {
        plan.nodes = plan.nodes.saturating_add(evaluations);
        plan.job_size = Some(job_size);
        plan.rounds.push(jobs.clone());
    }
    jobs
}

/// Cuts finer and finer, since the sum of small parts tells the size of the whole the best.
fn cut_for(workers: u64, spent: u64, tree: &mut Tree<impl Evaluator>) -> (Vec<Leaf>, JobSizes) {
    let mut size = LARGEST_JOB_SIZE;
    loop {
        let doubtful = (size / DOUBTFUL_DIVISOR).max(SMALLEST_DOUBTFUL_SIZE);
        let sizes = JobSizes { clear: size, doubtful };
        let leaves = tree.cut(sizes);
        let work = total(&leaves).max(spent / SPENT_DIVISOR);
        let wanted = (work / workers / JOBS_PER_WORKER).max(SMALLEST_JOB_SIZE);
        if size <= wanted + wanted / 8 {
            return (leaves, sizes);
        }
        size = wanted.max(size.min(work) / 4);
    }
}

fn total(leaves: &[Leaf]) -> u64 {
    leaves.iter().map(|leaf| leaf.size).fold(0, u64::saturating_add)
}
