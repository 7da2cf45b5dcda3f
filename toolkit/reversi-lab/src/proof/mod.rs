//! Solves that survive a kill, and can be shared among machines.
//!
//! A [`Proof`] lives in a folder. Each round, the tree that would prove the likely score is cut into
//! null-window [`ProofJob`]s. Any process that sees the folder may run any of them. The jobs of the
//! early rounds guess the score and the refuting moves, and the later ones prove them. A job that
//! contradicts a guess leads to new jobs, so a bad guess costs time but never makes the result wrong.
//!
//! ```
//! use reversi_core::Position;
//! use reversi_eval::Linear;
//! use reversi_lab::proof::Proof;
//! use reversi_search::{Searcher, Solver};
//!
//! let position: Position =
//!     "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O".parse()?;
//! let folder = tempfile::tempdir()?;
//! let proof = Proof::start(folder.path(), position)?.with_workers(4);
//!
//! let (mut searcher, mut solver) = (Searcher::new(Linear::classic())?, Solver::new()?);
//! while !proof.standing()?.is_exact() {
//!     for job in proof.next_round(&mut searcher)?.jobs {
//!         proof.run(job, &mut solver)?;
//!     }
//! }
//! assert_eq!(proof.standing()?.lower.get(), 0);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod estimates;
mod folder;
mod job;
mod plan;
mod planner;
mod standing;
mod tree;

use std::path::{Path, PathBuf};

pub use folder::ProofError;
pub use job::{ParseJobError, ProofJob};
use reversi_core::{DiscDiff, Evaluator, Move, Position};
use reversi_search::{Searcher, Solver};
pub use standing::Standing;

use self::{bounds::Bounds, folder::Folder};

/// The proof of one position's score, kept in a folder.
#[derive(Clone, Debug)]
pub struct Proof {
    folder: Folder,
    position: Position,
    workers: Option<usize>,
}

/// The work to do now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Round {
    /// The largest jobs come first. There are none once the proof is complete.
    pub jobs: Vec<ProofJob>,
    /// These files are damaged. What they held is worked out again, if it is still needed.
    pub damaged: Vec<PathBuf>,
}

impl Proof {
    /// Begins a proof in a folder, or opens the one that is there if it is of the same position.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, holds the proof of another position, or has another
    /// file under a name that the proof needs.
    pub fn start(folder: impl AsRef<Path>, position: Position) -> Result<Proof, ProofError> {
        let folder = Folder::new(folder.as_ref());
        folder.claim(position)?;
        Ok(Proof { folder, position, workers: None })
    }

    /// Opens a proof that has been begun.
    ///
    /// # Errors
    ///
    /// If the folder holds none, or one that is damaged or too new.
    pub fn open(folder: impl AsRef<Path>) -> Result<Proof, ProofError> {
        let folder = Folder::new(folder.as_ref());
        Ok(Proof { position: folder.position()?, folder, workers: None })
    }

    /// Cuts the coming rounds for this many workers, at least one. The folder remembers the number
    /// from the next round on. Until it is given one, it takes 20.
    #[must_use]
    pub fn with_workers(self, workers: usize) -> Proof {
        Proof { workers: Some(workers.max(1)), ..self }
    }

    /// The position whose score is proved.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Works out the jobs to run now. It asks the searcher's evaluator, and leaves all searching
    /// to the jobs. Those of the latest round come again until they have been run, unless the
    /// number of workers changes.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read or written, or its `plan` is not a proof's.
    pub fn next_round<E: Evaluator>(
        &self,
        searcher: &mut Searcher<E>,
    ) -> Result<Round, ProofError> {
        let (mut plan, outcomes, damaged) = self.folder.read_all()?;
        let root = self.position.board();
        let mut jobs = planner::unfinished(root, &plan, &outcomes);
        let workers = self.workers.or(plan.workers);
        if jobs.is_empty() || workers != plan.workers {
            plan.workers = workers;
            jobs = planner::add_round(root, &mut plan, &outcomes, searcher.evaluator());
            self.folder.write_plan(&plan)?;
        }
        Ok(Round { jobs, damaged })
    }

    /// Runs a job and records its result, unless the folder already has that.
    /// A job that is too large to prove records a guess, and the next round splits it.
    ///
    /// # Errors
    ///
    /// If no round of this proof had the job, or the folder cannot be read or written.
    pub fn run<E: Evaluator>(
        &self,
        job: ProofJob,
        solver: &mut Solver<E>,
    ) -> Result<(), ProofError> {
        let plan = self.folder.plan_with(job)?;
        if self.folder.has_outcome(job)? {
            return Ok(());
        }
        let mut outcome = job.run(solver, plan.node_limit(), plan.splits.contains(&job));
        // The root's score has to come from its moves, so that the results show the best one.
        if job.board == self.position.board().canonical().0 {
            outcome.bound = None;
        }
        self.folder.write_outcome(&outcome)
    }

    /// What the jobs have proved so far. No guess has a part in it.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read, or its `plan` is not a proof's.
    pub fn standing(&self) -> Result<Standing, ProofError> {
        let (plan, outcomes, damaged) = self.folder.read_all()?;
        let (board, mut bounds) = (self.position.board(), Bounds::new(&plan, &outcomes));
        let (lower, upper) = bounds.of(board);
        let keeps_score =
            |played: &Move| board.play(*played).is_ok_and(|after| -bounds.of(after).1 >= lower);
        let nodes = || outcomes.iter().map(|outcome| outcome.nodes);
        Ok(Standing {
            position: self.position,
            lower: DiscDiff::new(lower),
            upper: DiscDiff::new(upper),
            best_move: board
                .legal_moves()
                .find(keeps_score)
                .filter(|_| lower > -bounds::WIPE_OUT || lower == upper),
            jobs: outcomes.len() as u64,
            nodes: nodes().fold(0, u64::saturating_add),
            largest_job_nodes: nodes().max().unwrap_or(0),
            planning_nodes: plan.nodes,
            damaged,
        })
    }
}
