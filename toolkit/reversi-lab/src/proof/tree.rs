//! The tree that would prove the score if every belief in it is right. Its leaves are the jobs.

use std::collections::{HashMap, HashSet};

use reversi_core::{Board, Evaluator, Move, Rules, Step};

use super::{
    ProofJob,
    bounds::{Bounds, WIPE_OUT},
    estimates::Estimates,
    job::{Guess, JobResult},
    plan::ProofPlan,
};

/// The evaluator is believed if it agrees with the expected answer by more than this many discs.
const CLEAR_MARGIN: f64 = 6.0;
/// Up to this margin it is still wrong now and then, so a small question is checked early.
const SAFE_MARGIN: f64 = 12.0;
/// The root is guessed for all scores within this many discs at once, which saves rounds.
const ROOT_SPREAD: i32 = 10;

/// The most nodes that a leaf may be expected to take.
#[derive(Clone, Copy)]
pub(super) struct JobSizes {
    pub(super) clear: u64,
    pub(super) doubtful: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub(super) job: ProofJob,
    /// A proof of the question is expected to take this many nodes.
    pub(super) size: u64,
    /// Its result may well change the tree.
    pub(super) is_doubtful: bool,
}

#[derive(Clone)]
enum Node {
    /// There is no belief in a doubtful question until a job has looked at it.
    Leaf { leaf: Leaf, holds: Option<bool> },
    /// These replies are the ones to work on.
    Split { replies: Vec<ProofJob>, holds: bool },
}

pub(super) struct Tree<'a, E> {
    root: Board,
    plan: &'a mut ProofPlan,
    estimates: Estimates<'a, E>,
    bounds: Bounds,
    guesses: HashMap<ProofJob, Guess>,
    nodes: HashMap<ProofJob, Node>,
}

impl<'a, E: Evaluator> Tree<'a, E> {
    pub(super) fn new(
        root: Board,
        plan: &'a mut ProofPlan,
        outcomes: &[JobResult],
        evaluator: &'a E,
    ) -> Self {
        let mut estimates = Estimates::new(evaluator);
        let mut guesses =
            HashMap::from_iter(plan.guesses.iter().map(|(&job, stored)| (job, stored.guess)));
        for &JobResult { job, guess, .. } in outcomes.iter().filter(|run| run.bound.is_none()) {
            // A job runs only once, so one that proved nothing is split whatever its expected size.
            plan.splits.insert(job);
            let guess = guess.or(guesses.get(&job).copied());
            let estimate = || Guess { holds: estimates.margin(job, true) > 0.0, best: None };
            guesses.insert(job, guess.unwrap_or_else(estimate));
        }
        let (root, bounds) = (root.canonical().0, Bounds::new(plan, outcomes));
        Tree { root, plan, estimates, bounds, guesses, nodes: HashMap::new() }
    }

    pub(super) fn evaluations(&self) -> u64 {
        self.estimates.nodes()
    }

    /// Splits what is larger than these sizes, and lists the leaves that are not proved yet.
    pub(super) fn cut(&mut self, sizes: JobSizes) -> Vec<Leaf> {
        let score = self.likely_score(sizes);
        let questions = [score, score + 2].map(|score| ProofJob::new(self.root, score));
        let (mut seen, mut leaves) = (HashSet::new(), Vec::new());
        questions.into_iter().for_each(|question| self.collect(question, &mut seen, &mut leaves));

        if leaves.iter().any(|leaf| leaf.job.board == self.root) {
            for score in (score - ROOT_SPREAD..=score + 2 + ROOT_SPREAD).step_by(2) {
                let question = ProofJob::new(self.root, score);
                if !self.guesses.contains_key(&question) {
                    self.believes(question, true, sizes);
                    self.collect(question, &mut seen, &mut leaves);
                }
            }
        }
        leaves
    }

    fn likely_score(&mut self, sizes: JobSizes) -> i32 {
        let root = self.root;
        let start = self.plan.score.unwrap_or_else(|| self.estimates.discs(root).round() as i32);
        let mut score = start.clamp(-WIPE_OUT, WIPE_OUT) / 2 * 2;
        // A new split can bring earlier results to bear on a belief that is already formed.
        let mut splits = None;
        while splits != Some(self.plan.splits.len()) {
            splits = Some(self.plan.splits.len());
            self.nodes.clear();
            while self.believes(ProofJob::new(root, score + 2), true, sizes) == Some(true) {
                score += 2;
            }
            while self.believes(ProofJob::new(root, score), true, sizes) == Some(false) {
                score -= 2;
            }
        }
        self.plan.score = Some(score);
        score
    }

    /// The likely answer to a question: what is proved, or else the minimax of the beliefs below it.
    /// `expected` is the answer that would suit the belief above it.
    fn believes(&mut self, question: ProofJob, expected: bool, sizes: JobSizes) -> Option<bool> {
        if let Some(answer) = self.bounds.answer(question) {
            return Some(answer);
        }
        if !self.nodes.contains_key(&question) {
            let node = self.grow(question, expected, sizes);
            self.nodes.insert(question, node);
        }
        match self.nodes[&question] {
            Node::Leaf { holds, .. } => holds,
            Node::Split { holds, .. } => Some(holds),
        }
    }

    fn grow(&mut self, question: ProofJob, expected: bool, sizes: JobSizes) -> Node {
        let (guess, is_root) = (self.guesses.get(&question).copied(), question.board == self.root);
        let holds = guess.map_or(expected, |guess| guess.holds);
        let margin = self.estimates.margin(question, holds);
        let size = self.estimates.size(question, holds);
        let is_clear = margin > CLEAR_MARGIN && !is_root;
        let leaf = |is_doubtful| Node::Leaf {
            leaf: Leaf { job: question, size, is_doubtful },
            holds: (is_clear || guess.is_some()).then_some(holds),
        };

        // The root is always split, so that the results show its best move.
        let largest = if is_clear { sizes.clear } else { sizes.doubtful };
        if size <= largest && !is_root && !self.plan.splits.contains(&question) {
            return leaf(size <= sizes.doubtful && margin <= SAFE_MARGIN);
        }
        self.plan.splits.insert(question);
        self.bounds.split(question.board);
        // A no needs all moves, but a yes needs a guess to pick one.
        if holds && guess.is_none() {
            return leaf(true);
        }
        let best = guess.filter(|guess| guess.holds).and_then(|guess| guess.best);
        let replies = self.replies(question, best);
        self.choose_among(replies, holds, sizes)
    }

    /// The opponent's question after each move: the best move first, and then the cheapest.
    fn replies(&mut self, question: ProofJob, best: Option<Move>) -> Vec<ProofJob> {
        let reply = |step: &Step| question.reply(*step.after());
        let mut steps = Vec::from_iter(question.board.steps());
        steps.sort_by_cached_key(|step| {
            (Some(step.played()) != best, self.estimates.size(reply(step), false))
        });
        steps.iter().map(reply).collect()
    }

    /// A question holds if one of its replies does not.
    fn choose_among(&mut self, replies: Vec<ProofJob>, guessed: bool, sizes: JobSizes) -> Node {
        if guessed && self.believes(replies[0], false, sizes) != Some(true) {
            return Node::Split { replies: vec![replies[0]], holds: true };
        }
        let mut open = Vec::new();
        for &reply in &replies {
            match self.believes(reply, true, sizes) {
                Some(false) => return Node::Split { replies: vec![reply], holds: true },
                Some(true) => {}
                None => open.push(reply),
            }
        }
        // A yes whose best move has failed stands until the other moves have had their turn.
        if guessed && !open.is_empty() {
            Node::Split { replies: open, holds: true }
        } else {
            Node::Split { replies, holds: false }
        }
    }

    fn collect(
        &mut self,
        question: ProofJob,
        seen: &mut HashSet<ProofJob>,
        leaves: &mut Vec<Leaf>,
    ) {
        if self.bounds.answer(question).is_some() || !seen.insert(question) {
            return;
        }
        match self.nodes[&question].clone() {
            Node::Leaf { leaf, .. } => leaves.push(leaf),
            Node::Split { replies, .. } => {
                replies.into_iter().for_each(|reply| self.collect(reply, seen, leaves))
            }
        }
    }
}
