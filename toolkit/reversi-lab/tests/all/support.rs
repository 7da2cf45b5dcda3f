//! What the tests share.

use reversi_eval::{AnyEvaluator, Linear};
use reversi_lab::proof::{Proof, ProofJob};
use reversi_search::Searcher;

/// The search is compiled again for each type of evaluator, and the library already has it for this one.
pub(crate) fn any(evaluator: impl Into<AnyEvaluator>) -> AnyEvaluator {
    evaluator.into()
}

pub(crate) fn classic() -> AnyEvaluator {
    any(Linear::classic())
}

/// Runs a proof to its end, and returns the jobs of each round.
pub(crate) fn finish_proof(
    proof: &Proof,
    searcher: &mut Searcher<AnyEvaluator>,
) -> Vec<Vec<ProofJob>> {
    let mut rounds = Vec::new();
    loop {
        let jobs = proof.next_round(searcher).unwrap().jobs;
        if jobs.is_empty() {
            return rounds;
        }
        jobs.iter().for_each(|&job| proof.run(job, searcher.solver()).unwrap());
        rounds.push(jobs);
    }
}
