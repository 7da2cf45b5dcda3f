//! Cutting the tree that would prove a guessed score into jobs.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    mem,
    time::{Duration, Instant},
};

use reversi_core::{Board, Evaluator, Move, Rules, Score, Step};
use reversi_search::{Limits, Searcher};

use super::{
    ProofError, ProofJob,
    bounds::{Bounds, WIPE_OUT},
    job::JobResult,
    plan::{Guess, ProofPlan},
};

/// A job is cut to at most this part of the whole proof, as far as sizes can be foreseen.
const PARTS: u64 = 100;
/// A job of fewer nodes than this would take less time than starting a process for it.
const SMALLEST_JOB_SIZE: u64 = 1_000_000;
/// A job of this many nodes takes about a minute. So a kill loses little, and a huge proof fills a cluster.
const LARGEST_JOB_SIZE: u64 = 2_000_000_000;
/// A search of this depth tells how close a question is.
const SIZING_DEPTH: u32 = 6;
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

pub(super) struct Planner<'a, E> {
    plan: &'a mut ProofPlan,
    bounds: Bounds,
    /// This has, for each split question, the reply that its best move refutes, if it holds.
    refutations: HashMap<ProofJob, Option<ProofJob>>,
    searcher: &'a mut Searcher<E>,
    save: &'a dyn Fn(&ProofPlan) -> Result<(), ProofError>,
    last_save: Instant,
}

impl<'a, E: Evaluator> Planner<'a, E> {
    pub(super) fn new(
        plan: &'a mut ProofPlan,
        outcomes: &[JobResult],
        searcher: &'a mut Searcher<E>,
        save: &'a dyn Fn(&ProofPlan) -> Result<(), ProofError>,
    ) -> Self {
        // A job that gave up is split whatever its expected size.
        let gave_up = outcomes.iter().filter(|outcome| outcome.bound.is_none());
        plan.splits.extend(gave_up.map(|outcome| outcome.job));
        // A proof that has outgrown its estimate can afford larger jobs, of which fewer give up.
        let spent = outcomes.iter().map(|outcome| outcome.nodes).fold(0, u64::saturating_add);
        plan.job_size = plan.job_size.map(|size| size.max(job_size_for(spent)));
        Planner {
            bounds: Bounds::new(plan, outcomes),
            refutations: HashMap::new(),
            last_save: Instant::now(),
            plan,
            searcher,
            save,
        }
    }

    /// The jobs that would complete the proof, the largest first.
    pub(super) fn jobs(mut self, root: Board) -> Result<Vec<ProofJob>, ProofError> {
        let score = match self.plan.score {
            Some(score) => score.clamp(-WIPE_OUT, WIPE_OUT),
            None => self.search(root, &to_the_end()).0.to_fixed(1),
        };
        self.plan.score = Some(score / 2 * 2);
        // The root is always split, so that the results show its best move.
        self.split(ProofJob::new(root, 0));

        if let Some(size) = self.plan.job_size {
            return self.jobs_of_size(root, size);
        }
        // The finer the cut, the better the sum of the parts tells the size of the whole.
        let mut size = u64::MAX;
        loop {
            let jobs = self.jobs_of_size(root, size)?;
            let total =
                jobs.iter().map(|job| self.plan.guesses[job].size).fold(0, u64::saturating_add);
            let wanted = job_size_for(total);
            if size <= wanted + wanted / 8 {
                self.plan.job_size = Some(size);
                return Ok(jobs);
            }
            size = wanted.max(size.min(total) / 4);
        }
    }

    fn jobs_of_size(&mut self, root: Board, size: u64) -> Result<Vec<ProofJob>, ProofError> {
        let mut cut =
            Cut { root: root.canonical().0, size, seen: BTreeSet::new(), jobs: Vec::new() };
        let mut score = self.plan.score.unwrap_or(0);
        // A new split can bring earlier results to bear on a belief that is already formed.
        let mut splits = 0;
        while mem::replace(&mut splits, self.plan.splits.len()) < self.plan.splits.len() {
            self.refutations.clear();
            while self.believes(ProofJob::new(root, score + 2), &cut)? {
                score += 2;
            }
            while !self.believes(ProofJob::new(root, score), &cut)? {
                score -= 2;
            }
        }
        self.plan.score = Some(score);

        self.collect(ProofJob::new(root, score), &mut cut);
        self.collect(ProofJob::new(root, score + 2), &mut cut);
        cut.jobs.sort_by_key(|job| Reverse(self.plan.guesses[job].size));
        Ok(cut.jobs)
    }

    /// The likely answer to a question: what is proved, or else the minimax of the guesses below it.
    fn believes(&mut self, question: ProofJob, cut: &Cut) -> Result<bool, ProofError> {
        if let Some(answer) = self.bounds.answer(question) {
            return Ok(answer);
        }
        if let Some(refutation) = self.refutations.get(&question) {
            return Ok(refutation.is_some());
        }
        let guess = self.guess(question)?;
        if guess.size <= cut.size
            && question.board != cut.root
            && !self.plan.splits.contains(&question)
        {
            return Ok(guess.holds);
        }

        self.split(question);
        let mut refutation = None;
        for reply in self.replies(question, guess) {
            if !self.believes(reply, cut)? {
                refutation = Some(reply);
                break;
            }
        }
        self.refutations.insert(question, refutation);
        Ok(refutation.is_some())
    }

    /// Lists the jobs that would prove what is believed. A yes needs one move, and a no needs all.
    fn collect(&mut self, question: ProofJob, cut: &mut Cut) {
        if self.bounds.answer(question).is_some() || !cut.seen.insert(question) {
            return;
        }
        match self.refutations.get(&question) {
            None => cut.jobs.push(question),
            Some(&Some(reply)) => self.collect(reply, cut),
            Some(None) => question
                .board
                .steps()
                .for_each(|step| self.collect(question.reply(*step.after()), cut)),
        }
    }

    fn split(&mut self, question: ProofJob) {
        self.plan.splits.insert(question);
        self.bounds.split(question.board);
    }

    /// The opponent's question after each move, the most promising move first.
    fn replies(&self, question: ProofJob, guess: Guess) -> Vec<ProofJob> {
        let rank = |step: &Step| {
            (Some(step.played()) != guess.best, self.searcher.evaluator().score(step.after()))
        };
        let mut steps = Vec::from_iter(question.board.steps());
        steps.sort_by_cached_key(rank);
        steps.iter().map(|step| question.reply(*step.after())).collect()
    }

    fn guess(&mut self, question: ProofJob) -> Result<Guess, ProofError> {
        if let Some(&known) = self.plan.guesses.get(&question) {
            return Ok(known);
        }
        let (estimate, _) =
            self.search(question.board, &Limits::default().with_depth(SIZING_DEPTH));
        let (score, best) = self.search(question.board, &question.window(to_the_end()));
        let holds = score.to_fixed(1) >= question.score;
        let guess = Guess { holds, best, size: expected_nodes(question, holds, estimate) };
        self.plan.guesses.insert(question, guess);

        if self.last_save.elapsed() > SAVE_INTERVAL {
            (self.save)(self.plan)?;
            self.last_save = Instant::now();
        }
        Ok(guess)
    }

    fn search(&mut self, board: Board, limits: &Limits) -> (Score, Option<Move>) {
        let report = self.searcher.search(board, limits);
        self.plan.nodes = self.plan.nodes.saturating_add(report.nodes());
        (report.score(), report.best_move())
    }
}

/// One way of cutting the tree, and the jobs that it has given so far.
struct Cut {
    root: Board,
    size: u64,
    seen: BTreeSet<ProofJob>,
    jobs: Vec<ProofJob>,
}

fn job_size_for(total: u64) -> u64 {
    (total / PARTS).clamp(SMALLEST_JOB_SIZE, LARGEST_JOB_SIZE)
}

/// A selective solve, which costs a few percent of an exact one.
fn to_the_end() -> Limits {
    Limits::default().with_depth(1).with_selective_from(64)
}

/// The size of a null-window solve, by a regression on solves of 19 to 24 empty squares.
/// It is within a factor of three in two cases out of three.
fn expected_nodes(question: ProofJob, holds: bool, estimate: Score) -> u64 {
    // Every move of the side that falls short has to be tried.
    let loser = if holds { question.board.swapped() } else { question.board };
    let gap = (estimate.discs() - f64::from(question.score - 1)).abs();
    let logarithm = -5.0 + 0.68 * f64::from(question.board.empties().count())
        - 0.08 * gap.min(30.0)
        + 1.7 * f64::from(loser.legal_squares().count()).ln_1p()
        + 0.03 * f64::from(question.score.abs());
    logarithm.exp() as u64
}
