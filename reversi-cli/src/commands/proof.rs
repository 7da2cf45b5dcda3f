use std::path::PathBuf;

use anyhow::Result;
use reversi_core::sized::Size;
use reversi_lab::{
    input::Input,
    proof::{Job, Proof},
};
use reversi_search::Solver;
use serde_json::json;

use crate::{
    Status,
    engine::EngineArgs,
    input,
    output::{self, OutputArgs},
};

#[derive(clap::Subcommand)]
pub(crate) enum Step {
    /// Start or go on with a proof, and print the jobs to run now; nothing once it is done
    Next {
        /// The folder that the proof is kept in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The position to prove, which is needed only the first time
        #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = input::parser())]
        input: Option<Input>,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Run jobs, and record their results
    Run {
        /// The folder that the proof is kept in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Names that `proof next` printed
        #[arg(value_name = "JOB", required = true)]
        jobs: Vec<Job>,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Show what is proved so far
    Show {
        /// The folder that the proof is kept in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        output: OutputArgs,
    },
}

pub(crate) fn run(step: &Step) -> Result<Status> {
    match step {
        Step::Next { folder, input, engine } => {
            let mut searcher = engine.searcher()?;
            let proof = match input {
                Some(input) => {
                    let record = input::read(input, Size::STANDARD)?.only()?.into_standard()?;
                    Proof::start(folder, record.position())?
                }
                None => Proof::open(folder)?,
            };
            let spinner = output::spinner().with_message("guessing the score and the refutations");
            let round = proof.next_round(&mut searcher)?;
            drop(spinner);
            warn_of(&round.damaged);
            round.jobs.iter().try_for_each(output::print)?;
        }
        Step::Run { folder, jobs, engine } => {
            let proof = Proof::open(folder)?;
            let mut solver =
                Solver::with_evaluator(engine.eval.named().get()?, &engine.options()?)?;
            let failures = jobs.iter().filter_map(|&job| proof.run(job, &mut solver).err());
            return Ok(failures.map(output::complain).max().unwrap_or(Status::Success));
        }
        Step::Show { folder, output } => {
            let standing = Proof::open(folder)?.standing()?;
            warn_of(&standing.damaged);
            output.print(json!(standing), &standing)?;
        }
    }
    Ok(Status::Success)
}

fn warn_of(damaged: &[PathBuf]) {
    for path in damaged {
        output::warn(format!("{} is damaged; the next round makes up for it", path.display()));
    }
}
