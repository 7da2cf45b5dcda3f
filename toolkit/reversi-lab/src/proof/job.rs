use std::{fmt, str::FromStr};

use reversi_core::{Bitboard, Board, DiscDiff, Evaluator, Move};
use reversi_search::{Cancel, Certainty, Goal, Limits, Solver};
use serde::{Deserialize, Serialize};

/// A guess ends after this many of the selective solves that lead up to an exact one.
const GUESSING_SOLVES: u32 = 2;

/// The question whether a board is worth at least some score.
///
/// Its name holds all of that, and suits a file and a command line. Boards that are alike under
/// a symmetry give the same job, and so do all move orders that lead to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ProofJob {
    pub(super) board: Board,
    /// This is even, as all final scores are.
    pub(super) score: i32,
}

/// What running a job showed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct JobResult {
    pub(super) job: ProofJob,
    /// This is a lower bound if it reaches the job's score, and otherwise an upper one.
    /// A job that stopped short of a proof has none.
    pub(super) bound: Option<i32>,
    /// This steers the planner, and proves nothing.
    pub(super) guess: Option<Guess>,
    pub(super) nodes: u64,
}

/// What a search makes of a question.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Guess {
    pub(super) holds: bool,
    pub(super) best: Option<Move>,
}

impl ProofJob {
    pub(super) fn new(board: Board, score: i32) -> ProofJob {
        ProofJob { board: board.canonical().0, score }
    }

    /// The opponent's question after a move. The move reaches this job's score if the answer is no.
    pub(super) fn reply(self, after: Board) -> ProofJob {
        ProofJob::new(after, 2 - self.score)
    }

    /// Solves until the answer is proved or the nodes run out, or until there is a good guess if
    /// that is enough.
    pub(super) fn run<E: Evaluator>(
        self,
        solver: &mut Solver<E>,
        node_limit: u64,
        guess_is_enough: bool,
    ) -> JobResult {
        let (cancel, mut selective_solves) = (Cancel::new(), 0);
        let limits = Limits::default()
            .with_window(DiscDiff::new(self.score - 2), DiscDiff::new(self.score))
            .with_nodes(node_limit)
            .with_cancel(cancel.clone());
        let report = solver.solve_with_progress(self.board, Goal::default(), &limits, |report| {
            selective_solves += u32::from(report.certainty() == Certainty::Selective);
            if guess_is_enough && selective_solves == GUESSING_SOLVES {
                cancel.cancel();
            }
        });
        let is_proved = report.stop_reason().is_none() && report.certainty() == Certainty::Proved;
        let holds = report.score().discs() > f64::from(self.score - 1);
        // A solver without an evaluator goes from depth 1 straight to the proof, and has no opinion.
        let has_opinion = is_proved || report.depth() > 1;
        JobResult {
            job: self,
            bound: is_proved.then(|| report.score().to_fixed(1)),
            guess: has_opinion.then_some(Guess { holds, best: report.best_move() }),
            nodes: report.nodes(),
        }
    }
}

impl fmt::Display for ProofJob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}{:+}", self.board.mover().0, self.board.opponent().0, self.score)
    }
}

impl FromStr for ProofJob {
    type Err = ParseJobError;

    /// Space around the name is ignored, so a line of a list may keep its line end.
    fn from_str(name: &str) -> Result<ProofJob, ParseJobError> {
        let parse = || {
            let (discs, score) = name.trim().split_at_checked(32)?;
            let discs = u128::from_str_radix(discs, 16).ok()?;
            let board = Board::new(Bitboard((discs >> 64) as u64), Bitboard(discs as u64)).ok()?;
            let score =
                score.parse().ok().filter(|score| (-62..=64).contains(score) && score % 2 == 0)?;
            Some(ProofJob { board, score })
        };
        parse().ok_or(ParseJobError(()))
    }
}

impl From<ProofJob> for String {
    fn from(job: ProofJob) -> String {
        job.to_string()
    }
}

impl TryFrom<String> for ProofJob {
    type Error = ParseJobError;

    fn try_from(name: String) -> Result<ProofJob, ParseJobError> {
        name.parse()
    }
}

/// The error for text that is not the name of a [`ProofJob`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the name of a job is 32 hexadecimal digits and an even score with its sign")]
pub struct ParseJobError(());
