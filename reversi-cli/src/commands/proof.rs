use std::path::PathBuf;

use anyhow::Result;
use indicatif::HumanCount;
use reversi_lab::proof::{Job, Proof, Standing};
use reversi_search::Solver;
use serde_json::json;

use crate::{
    Status,
    engine::EngineArgs,
    input::Input,
    output::{self, OutputArgs},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Start or go on with a proof, and print the jobs to run now; nothing once it is done
    Next {
        /// The folder that the proof is kept in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The position to prove, which is needed only the first time
        #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
        input: Option<Input>,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Run jobs, and record their results
    #[command(mut_arg("eval", |arg| arg.help("Orders the moves: a bundled evaluator or a file [default: network]")))]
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

pub(crate) fn run(args: &Args) -> Result<Status> {
    match &args.step {
        Step::Next { folder, input, engine } => {
            let mut searcher = engine.searcher()?;
            let proof = match input {
                Some(input) => Proof::start(folder, input.only_record()?.position())?,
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
            let mut solver = Solver::with_evaluator(engine.evaluator()?, &engine.options()?)?;
            let failures = jobs.iter().filter_map(|&job| proof.run(job, &mut solver).err());
            return Ok(failures.map(output::complain).max().unwrap_or(Status::Success));
        }
        Step::Show { folder, output } => {
            let proof = Proof::open(folder)?;
            let standing = proof.standing()?;
            warn_of(&standing.damaged);
            output::print(if output.json {
                to_json(&proof, &standing)
            } else {
                to_text(&standing)
            })?;
        }
    }
    Ok(Status::Success)
}

fn warn_of(damaged: &[PathBuf]) {
    for path in damaged {
        output::note(format_args!(
            "warning: {} is damaged; the next round makes up for it",
            path.display()
        ));
    }
}

fn to_json(proof: &Proof, standing: &Standing) -> String {
    let (score, bound) = standing.score();
    json!({
        "position": proof.position(),
        "move": standing.best_move,
        "score": score.get(),
        "bound": bound.to_string(),
        "exact": standing.is_exact(),
        "lower": standing.lower.get(),
        "upper": standing.upper.get(),
        "nodes": standing.nodes,
        "jobs": standing.jobs,
        "largest_job_nodes": standing.largest_job_nodes,
        "planning_nodes": standing.planning_nodes,
    })
    .to_string()
}

fn to_text(standing: &Standing) -> String {
    let Standing { lower, upper, jobs, .. } = standing;
    let score = if standing.is_exact() {
        format!("exactly {lower}")
    } else {
        format!("from {lower} to {upper}")
    };
    let best = standing.best_move.map_or(String::new(), |best| format!(", by {best}"));
    let [nodes, largest] = [standing.nodes, standing.largest_job_nodes].map(HumanCount);
    format!("the score is {score}{best}\n{jobs} jobs took {nodes} nodes, and the largest {largest}")
}
