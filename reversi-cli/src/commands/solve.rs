use anyhow::Result;
use reversi_core::{
    DiscDiff, Evaluator, Rules, Score,
    record::{AnyRecord, Problem, Record},
};
use reversi_eval::{Linear, SizedLinear};
use reversi_search::{Bound, Cancel, Goal, Limits, Report, Solver, sized};

use crate::{
    Status,
    engine::{self, EngineArgs},
    input::{Item, Origin, SizedInputArg},
    output::{self, OutputArgs},
    results::Results,
};

#[derive(clap::Args)]
#[command(mut_arg("eval", |arg| arg.help("Orders the moves: a bundled evaluator, a file, or `none` [default: the strongest bundled one]")))]
pub(crate) struct Args {
    #[command(flatten)]
    input: SizedInputArg,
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
    if args.engine.eval.as_deref() == Some("none") {
        let sized =
            || Ok(sized::Searcher::with_options(Linear::new([])?.for_any_size()?, &options)?);
        return solve_all(args, || Ok(Solver::with_options(&options)?), sized);
    }
    let standard = || Ok(Solver::with_evaluator(args.engine.evaluator()?, &options)?);
    solve_all(args, standard, || args.engine.sized_searcher())
}

fn solve_all<E: Evaluator>(
    args: &Args,
    make_standard: impl Fn() -> Result<Solver<E>>,
    make_sized: impl Fn() -> Result<sized::Searcher<SizedLinear>>,
) -> Result<Status> {
    let goal = Goal::default().with_all_moves(args.all_moves).with_outcome_only(args.wld);
    let limits = |cancel: &Cancel| Limits::default().with_cancel(cancel.clone());
    let mut results = Results::new(&args.output, args.all_moves)?;
    let (mut standard, mut sized, mut checks) = (None, None, Checks::default());

    let status = args.input.for_each(|Item { record, place, .. }| match record {
        AnyRecord::Standard(record) => {
            let (solver, position) =
                (engine::on_demand(&mut standard, &make_standard)?, record.position());
            let (report, status) = results.run(position, &place, |cancel, progress| {
                solver.solve_with(position.board(), goal, &limits(cancel), progress)
            })?;
            Ok(status.max(checks.add(&record, &report, &place)))
        }
        AnyRecord::Other(record) => {
            let (solver, position) =
                (engine::on_demand(&mut sized, &make_sized)?, record.position());
            let (report, status) = results.run(position, &place, |cancel, progress| {
                solver.solve_with(position.board(), goal, &limits(cancel), progress)
            })?;
            Ok(status.max(checks.add(&record, &report, &place)))
        }
    })?;

    let Checks { made, passed } = checks;
    results
        .finish((made > 0).then(|| format!("{passed} of {made} agree with the scores given")))?;
    Ok(status)
}

/// Comparisons with the scores that the input gives.
#[derive(Default)]
struct Checks {
    made: u64,
    passed: u64,
}

impl Checks {
    fn add<B: Rules>(
        &mut self,
        record: &Record<B>,
        report: &Report<B::Square>,
        place: &Origin,
    ) -> Status {
        if let Record::Problem(problem) = record
            && problem.score().is_some()
            && report.stop_reason().is_none()
        {
            self.made += 1;
            match disagreement(problem, report) {
                Some(message) => return output::complain(format_args!("{place}: {message}")),
                None => self.passed += 1,
            }
        }
        Status::Success
    }
}

fn disagreement<B: Rules>(problem: &Problem<B>, report: &Report<B::Square>) -> Option<String> {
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
