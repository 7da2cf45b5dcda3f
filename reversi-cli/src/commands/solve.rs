use anyhow::Result;
use reversi_core::{
    DiscDiff, Evaluator, Score,
    record::{Problem, Record},
};
use reversi_search::{Bound, Goal, Limits, Report, Solver};

use crate::{
    Status,
    engine::EngineArgs,
    input::InputArg,
    output::{self, OutputArgs},
    results::Results,
};

#[derive(clap::Args)]
#[command(mut_arg("eval", |arg| arg.help("Orders the moves: a bundled evaluator, a file, or `none` [default: the strongest bundled one]")))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    /// Solve every legal move
    #[arg(long)]
    all_moves: bool,
    /// Prove only win, draw or loss
    #[arg(long)]
    wld: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let options = args.engine.options()?;
    match args.engine.eval.as_deref() {
        Some("none") => solve_all(args, Solver::with_options(&options)?),
        _ => solve_all(args, Solver::with_evaluator(args.engine.evaluator()?, &options)?),
    }
}

fn solve_all(args: &Args, mut solver: Solver<impl Evaluator>) -> Result<Status> {
    let goal = Goal::default().with_all_moves(args.all_moves).with_outcome_only(args.wld);
    let mut results = Results::new(&args.output, args.all_moves)?;
    let (mut checked, mut right) = (0, 0);

    let status = args.input.for_each(|item| {
        let (report, status) = results.run(&item, |cancel, progress| {
            let limits = Limits::default().with_cancel(cancel.clone());
            solver.solve_with(item.record.position().board(), goal, &limits, progress)
        })?;
        let Record::Problem(problem) = &item.record else { return Ok(status) };
        if problem.score().is_none() || report.stop_reason().is_some() {
            return Ok(status);
        }
        checked += 1;
        Ok(match disagreement(problem, &report) {
            Some(message) => {
                status.max(output::complain(format_args!("{}: {message}", item.place)))
            }
            None => {
                right += 1;
                status
            }
        })
    })?;

    results.finish(
        (checked > 0).then(|| format!("{right} of {checked} agree with the scores given")),
    )?;
    Ok(status)
}

fn disagreement(problem: &Problem, report: &Report) -> Option<String> {
    let check = |what: String, score: Score, bound: Bound, given: Option<DiscDiff>| {
        let given = given?;
        let (agrees, relation) = match bound {
            Bound::Exact => (score == given.into(), ""),
            Bound::Lower => (score <= given.into(), "at least "),
            Bound::Upper => (score >= given.into(), "at most "),
        };
        (!agrees)
            .then(|| format!("{what} scores {relation}{score:.0}, but the input gives {given}"))
    };
    check("the position".into(), report.score(), report.bound(), problem.score()).or_else(|| {
        let mut moves = report.moves().iter();
        moves.find_map(|m| {
            check(m.played().to_string(), m.score(), m.bound(), problem.score_of(m.played()))
        })
    })
}
