//! A proof's files. `docs/formats.md` has their layout.
//!
//! Each is replaced in one step, and each result has a file of its own. So jobs need no locks,
//! and two copies of a folder are merged by copying the results of one into the other.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use reversi_core::Position;
use serde::{Serialize, de::DeserializeOwned};

use super::{ProofJob, job::JobResult, plan::ProofPlan};
use crate::{
    FileError,
    store::{Envelope, Magic},
};

const POSITION: Magic = b"RVPROOFS";
const PLAN: Magic = b"RVPRPLAN";
const RESULT: Magic = b"RVRESULT";

/// Why a step of a proof could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// A file or folder could not be read or written, or the proof is too new.
    #[error(transparent)]
    File(#[from] FileError),
    /// No proof has been begun in a folder.
    #[error("{}: holds no proof; begin one by giving its position", path.display())]
    #[non_exhaustive]
    NotBegun {
        /// The folder.
        path: PathBuf,
    },
    /// The file that names the position is damaged.
    #[error("{}: the file is damaged; remove it and give the position again, which keeps all results", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
    },
    /// A file that no proof wrote has the name of one of a proof's files.
    #[error("{}: a proof needs this name, and the file is not its own; move the file, or use another folder", path.display())]
    #[non_exhaustive]
    ForeignFile {
        /// The file.
        path: PathBuf,
    },
    /// A folder holds the proof of another position.
    #[error("{}: holds the proof of another position, {position}", path.display())]
    #[non_exhaustive]
    OtherPosition {
        /// The folder.
        path: PathBuf,
        /// The position that it is for.
        position: Position,
    },
    /// The plan of a proof does not list a job.
    #[error("{}: the plan has no job {job}; ask for the next round, and run those jobs", path.display())]
    #[non_exhaustive]
    UnknownJob {
        /// The folder.
        path: PathBuf,
        /// The job.
        job: ProofJob,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Folder(PathBuf);

enum Content<T> {
    Whole(T),
    Missing,
    Damaged,
}

impl Folder {
    pub(super) fn new(path: &Path) -> Folder {
        Folder(path.into())
    }

    pub(super) fn position(&self) -> Result<Position, ProofError> {
        let path = self.0.join("position");
        match read(&path, POSITION)? {
            Content::Whole(position) => Ok(position),
            Content::Missing => Err(ProofError::NotBegun { path: self.0.clone() }),
            Content::Damaged if is_foreign(&path, POSITION)? => {
                Err(ProofError::ForeignFile { path })
            }
            Content::Damaged => Err(ProofError::Damaged { path }),
        }
    }

    /// Makes the folder that of this position, unless it belongs to another.
    pub(super) fn claim(&self, wanted: Position) -> Result<(), ProofError> {
        if let Err(ProofError::NotBegun { .. }) = self.position() {
            // No proof has been here to damage a plan.
            if let Content::Damaged = self.plan()? {
                return Err(ProofError::ForeignFile { path: self.0.join("plan") });
            }
            fs::create_dir_all(&self.0).map_err(FileError::io(&self.0))?;
            envelope(&wanted).write_if_missing(&self.0.join("position"), POSITION)?;
        }
        // Another process may have come first.
        match self.position()? {
            position if position == wanted => Ok(()),
            position => Err(ProofError::OtherPosition { path: self.0.clone(), position }),
        }
    }

    /// The plan, the results in the order of their names, and the files that are damaged.
    pub(super) fn read_all(&self) -> Result<(ProofPlan, Vec<JobResult>, Vec<PathBuf>), ProofError> {
        let mut damaged = Vec::new();
        let plan = self.plan()?.or_note(self.0.join("plan"), &mut damaged);
        let mut outcomes = Vec::new();
        for path in self.result_files()? {
            outcomes.extend(read::<JobResult>(&path, RESULT)?.or_note(path, &mut damaged));
        }
        Ok((plan.unwrap_or_default(), outcomes, damaged))
    }

    pub(super) fn plan_with(&self, job: ProofJob) -> Result<ProofPlan, ProofError> {
        match self.plan()? {
            Content::Whole(plan) if plan.has_job(job) => Ok(plan),
            _ => Err(ProofError::UnknownJob { path: self.0.clone(), job }),
        }
    }

    pub(super) fn write_plan(&self, plan: &ProofPlan) -> Result<(), ProofError> {
        Ok(envelope(plan).write(&self.0.join("plan"), PLAN)?)
    }

    pub(super) fn has_outcome(&self, job: ProofJob) -> Result<bool, ProofError> {
        let content = read::<JobResult>(&self.results().join(job.to_string()), RESULT)?;
        Ok(matches!(content, Content::Whole(outcome) if outcome.job == job))
    }

    pub(super) fn write_outcome(&self, outcome: &JobResult) -> Result<(), ProofError> {
        fs::create_dir_all(self.results()).map_err(FileError::io(self.results()))?;
        Ok(envelope(outcome).write(&self.results().join(outcome.job.to_string()), RESULT)?)
    }

    fn plan(&self) -> Result<Content<ProofPlan>, ProofError> {
        let path = self.0.join("plan");
        match read(&path, PLAN)? {
            Content::Damaged if is_foreign(&path, PLAN)? => Err(ProofError::ForeignFile { path }),
            content => Ok(content),
        }
    }

    fn results(&self) -> PathBuf {
        self.0.join("results")
    }

    /// Files with other names than those of jobs, such as what a kill leaves behind, are passed over.
    fn result_files(&self) -> Result<Vec<PathBuf>, ProofError> {
        let list = || {
            fs::read_dir(self.results())?
                .map(|entry| Ok(entry?.path()))
                .collect::<io::Result<Vec<_>>>()
        };
        let mut paths = match list() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(FileError::io(self.results()))?,
        };
        paths.retain(|path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().parse::<ProofJob>().is_ok())
        });
        paths.sort();
        Ok(paths)
    }
}

impl<T> Content<T> {
    fn or_note(self, path: PathBuf, damaged: &mut Vec<PathBuf>) -> Option<T> {
        match self {
            Content::Whole(value) => return Some(value),
            Content::Missing => {}
            Content::Damaged => damaged.push(path),
        }
        None
    }
}

fn read<T: DeserializeOwned>(path: &Path, magic: Magic) -> Result<Content<T>, ProofError> {
    match Envelope::read(path, magic) {
        Ok(file) => Ok(serde_json::from_slice(&file.body).map_or(Content::Damaged, Content::Whole)),
        Err(FileError::Damaged { .. }) => Ok(Content::Damaged),
        // The position's version is that of the whole folder, so another one beside it is damage.
        Err(FileError::UnknownVersion { .. }) if magic != POSITION => Ok(Content::Damaged),
        Err(FileError::Io { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
            Ok(Content::Missing)
        }
        Err(error) => Err(error.into()),
    }
}

/// A file of ours that is cut short, or has a wrong byte or two, still begins much like its magic.
fn is_foreign(path: &Path, magic: Magic) -> Result<bool, FileError> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(magic.len() as u64).read_to_end(&mut start))
        .map_err(FileError::io(path))?;
    let wrong = start.iter().zip(magic).filter(|(found, expected)| found != expected).count();
    Ok(4 * wrong > start.len())
}

fn envelope(value: &impl Serialize) -> Envelope {
    let body = serde_json::to_vec(value).expect("every key is text");
    Envelope { job: 0, index: 0, amount: 0, body }
}
