use std::{io, num::NonZeroUsize, path::PathBuf};

use anyhow::Result;
use reversi_core::sized::Size;
use reversi_formats::Input;
use reversi_lab::proof::{Proof, ProofJob, Standing};

use serde_json::json;

use crate::{
    Status,
    engine::EngineArgs,
    input,
    output::{self, OutputArgs},
    wording::with_commas,
};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Start or go on with a proof, and print the jobs to run now; nothing once it is done
    Next {
        /// The folder that the proof is kept in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The position to prove, which is needed only the first time
        #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = input::parser())]
        input: Option<Input>,
        /// How many jobs can run at once [default: as last given for this proof, or 20]
        #[arg(long, value_name = "N")]
        workers: Option<NonZeroUsize>,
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
        jobs: Vec<ProofJob>,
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

pub(crate) fn run(step: &Command) -> Result<Status> {
    match step {
        Command::Next { folder, input, workers, engine } => {
            let mut searcher = engine.searcher()?;
            let mut proof = match input {
                Some(input) => {
                    let record =
                        input::read(input, Size::STANDARD)?.only()?.into_standard()?.record;
                    Proof::start(folder, record.position())?
                }
                None => Proof::open(folder)?,
            };
            if let Some(workers) = workers {
                proof = proof.with_workers(workers.get());
            }
            let round = proof.next_round(&mut searcher)?;
            warn_of(&round.damaged);
            round.jobs.iter().try_for_each(output::print)?;
        }
        Command::Run { folder, jobs, engine } => {
            let proof = Proof::open(folder)?;
            let mut searcher = engine.searcher()?;
            let failures = jobs.iter().filter_map(|&job| proof.run(job, searcher.solver()).err());
            return Ok(failures.map(output::complain).max().unwrap_or(Status::Success));
        }
        Command::Show { folder, output } => {
            let standing = Proof::open(folder)?.standing()?;
            warn_of(&standing.damaged);
            print(&standing, output)?;
        }
    }
    Ok(Status::Success)
}

fn print(standing: &Standing, form: &OutputArgs) -> io::Result<()> {
    let Standing { position, lower, upper, jobs, .. } = standing;
    let (score, bound) = standing.score();
    let fields = json!({
        "position": position,
        "move": standing.best_move,
        "score": score,
        "bound": bound,
        "exact": standing.is_exact(),
        "lower": lower,
        "upper": upper,
        "nodes": standing.nodes,
        "jobs": jobs,
        "largest_job_nodes": standing.largest_job_nodes,
        "planning_nodes": standing.planning_nodes,
    });
    let range = if standing.is_exact() {
        format!("exactly {lower}")
    } else {
        format!("from {lower} to {upper}")
    };
    let by = standing.best_move.map(|best| format!(", by {best}")).unwrap_or_default();
    let [nodes, largest] = [standing.nodes, standing.largest_job_nodes].map(with_commas);
    let work = format!("{jobs} jobs took {nodes} nodes, and the largest {largest}");
    form.print(fields, format!("{position}\nthe score is {range}{by}\n{work}"))
}

fn warn_of(damaged: &[PathBuf]) {
    for path in damaged {
        output::warn(format!("{} is damaged; the next round makes up for it", path.display()));
    }
}
