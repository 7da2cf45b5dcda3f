use anyhow::{Context as _, Result, ensure};
use reversi_core::{
    DiscDiff, Evaluator, Rules, Score,
    record::{AnyRecord, Problem, Record},
};
use reversi_eval::{Linear, SizedLinear};
use reversi_search::{Bound, Goal, Limits, Options, Report, Solver, batch::is_small_solve, sized};

use crate::{
    Status,
    batch::{self, Context, ShardArg},
    engine::{self, EngineArgs, LazyEvaluator},
    input::{AnyItem, Item, SizedInputArg},
    output::{self, OutputArgs},
    results::{Answer, AnyAnswer, Request, Results},
};

#[derive(clap::Args)]
#[command(mut_arg("eval", |arg| arg.help("Orders the moves: a bundled evaluator, a file, or `none` [default: network]")))]
pub(crate) struct Args {
    #[command(flatten)]
    input: SizedInputArg,
    /// Solve every legal move, and every reply to a forced pass
    #[arg(long)]
    all_moves: bool,
    /// Prove only win, draw or loss
    #[arg(long)]
    wld: bool,
    /// Prove the score only if it lies strictly between these two, and otherwise a bound, as in 9,10
    #[arg(long, value_name = "ALPHA,BETA", allow_hyphen_values = true, conflicts_with = "wld", value_parser = parse_window)]
    window: Option<[DiscDiff; 2]>,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let name = args.engine.eval.as_deref();
    if name == Some("none") {
        let sized = |options: &_| {
            Ok(sized::Searcher::with_options(Linear::new([])?.for_any_size()?, options)?)
        };
        return solve_all(args, |options| Ok(Solver::with_options(options)?), sized);
    }
    let evaluator = LazyEvaluator::default();
    let standard = |options: &_| Ok(Solver::with_evaluator(evaluator.get(name)?, options)?);
    solve_all(args, standard, |options| args.engine.sized_searcher(options))
}

fn solve_all<E: Evaluator>(
    args: &Args,
    make_standard: impl Fn(&Options) -> Result<Solver<E>> + Sync,
    make_sized: impl Fn(&Options) -> Result<sized::Searcher<SizedLinear>> + Sync,
) -> Result<Status> {
    let goal = Goal::default().with_all_moves(args.all_moves).with_outcome_only(args.wld);
    let within = |window: Option<[DiscDiff; 2]>| {
        window.map_or_else(Limits::default, |[alpha, beta]| {
            Limits::default().with_window(alpha, beta)
        })
    };
    let replies = args.all_moves.then(|| within(args.window.map(|[alpha, beta]| [-beta, -alpha])));
    let request = Request { limits: within(args.window), replies };
    let is_small = |item: &AnyItem| match &item.record {
        AnyRecord::Standard(record) => is_small_solve(record.position().board()),
        AnyRecord::Other(_) => false,
    };
    let solve = |(standard, sized): &mut (Option<_>, Option<_>), context: Context<'_>, item| {
        let Item { record, place, .. } = item;
        Ok(match record {
            AnyRecord::Standard(record) => {
                let solver = engine::on_demand(standard, || make_standard(context.options))?;
                AnyAnswer::Standard(Answer::find(
                    record,
                    place,
                    &request,
                    context,
                    |board, limits, progress| {
                        solver.solve_with_progress(board, goal, limits, progress)
                    },
                ))
            }
            AnyRecord::Other(record) => {
                let solver = engine::on_demand(sized, || make_sized(context.options))?;
                AnyAnswer::Other(Answer::find(
                    record,
                    place,
                    &request,
                    context,
                    |board, limits, progress| {
                        solver.solve_with_progress(board, goal, limits, progress)
                    },
                ))
            }
        })
    };

    let mut tally =
        Tally { results: Results::new(&args.output, args.all_moves), checked: 0, agreed: 0 };
    let records = args.shard.select(args.input.records()?);
    let status =
        batch::run(&args.engine.options()?, records, is_small, solve, |answer| match answer {
            AnyAnswer::Standard(answer) => tally.add(&answer),
            AnyAnswer::Other(answer) => tally.add(&answer),
        })?;

    let Tally { results, checked, agreed } = tally;
    results.finish(
        (checked > 0).then(|| format!("{agreed} of {checked} agree with the scores given")),
    )?;
    Ok(status)
}

fn parse_window(text: &str) -> Result<[DiscDiff; 2]> {
    let (alpha, beta) =
        text.split_once(',').context("expected two scores and a comma, such as -4,4")?;
    let [alpha, beta] = [alpha.trim().parse()?, beta.trim().parse()?].map(DiscDiff::new);
    ensure!(alpha < beta, "the first score must be the lower");
    Ok([alpha, beta])
}

struct Tally {
    results: Results,
    /// The solves for which the input gives scores.
    checked: u64,
    agreed: u64,
}

impl Tally {
    fn add<B: Rules>(&mut self, answer: &Answer<B>) -> Result<Status> {
        let status = self.results.print(answer)?;
        let Answer { record, place, report, .. } = answer;
        if let Record::Problem(problem) = record
            && problem.score().is_some()
            && report.stop_reason().is_none()
        {
            self.checked += 1;
            match disagreement(problem, report) {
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
