use anyhow::Result;
use reversi_core::{
    DiscDiff, Evaluator, Rules, Score,
    record::{AnyRecord, Problem, Record},
};
use reversi_eval::{Linear, SizedLinear};
use reversi_search::{Bound, Goal, Limits, Report, Solver, sized};

use crate::{
    Status,
    engine::{self, EngineArgs},
    input::{Item, Origin, SizedInputArg},
    output::{self, OutputArgs},
    results::{Results, Search},
};

/// The network saves a few nodes, but too few to make up for its cost.
const FASTEST_TO_SOLVE_WITH: &str = "patterns";

#[derive(clap::Args)]
#[command(mut_arg("eval", |arg| arg.help("Orders the moves: a bundled evaluator, a file, or `none` [default: patterns]")))]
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
    let name = args.engine.eval.as_deref().unwrap_or(FASTEST_TO_SOLVE_WITH);
    let standard = || Ok(Solver::with_evaluator(engine::evaluator(name)?, &options)?);
    solve_all(args, standard, || args.engine.sized_searcher())
}

fn solve_all<E: Evaluator>(
    args: &Args,
    make_standard: impl Fn() -> Result<Solver<E>>,
    make_sized: impl Fn() -> Result<sized::Searcher<SizedLinear>>,
) -> Result<Status> {
    let goal = Goal::default().with_all_moves(args.all_moves).with_outcome_only(args.wld);
    let mut batch =
        Batch { results: Results::new(&args.output, args.all_moves)?, checked: 0, agreed: 0 };
    let (mut standard, mut sized) = (None, None);

    let status = args.input.for_each(|Item { record, place, .. }| match record {
        AnyRecord::Standard(record) => {
            let solver = engine::on_demand(&mut standard, &make_standard)?;
            batch.add(&record, &place, |board, limits, progress| {
                solver.solve_with_progress(board, goal, limits, progress)
            })
        }
        AnyRecord::Other(record) => {
            let solver = engine::on_demand(&mut sized, &make_sized)?;
            batch.add(&record, &place, |board, limits, progress| {
                solver.solve_with_progress(board, goal, limits, progress)
            })
        }
    })?;

    let Batch { results, checked, agreed } = batch;
    results.finish(
        (checked > 0).then(|| format!("{agreed} of {checked} agree with the scores given")),
    )?;
    Ok(status)
}

struct Batch {
    results: Results,
    /// The solves for which the input gives scores.
    checked: u64,
    agreed: u64,
}

impl Batch {
    fn add<B: Rules>(
        &mut self,
        record: &Record<B>,
        place: &Origin,
        solve: impl Search<B>,
    ) -> Result<Status> {
        let (report, status) =
            self.results.run(record.position(), place, &Limits::default(), solve)?;
        if let Record::Problem(problem) = record
            && problem.score().is_some()
            && report.stop_reason().is_none()
        {
            self.checked += 1;
            match disagreement(problem, &report) {
                Some(message) => {
                    return Ok(status.max(output::complain(format_args!("{place}: {message}"))));
                }
                None => self.agreed += 1,
            }
        }
        Ok(status)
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
