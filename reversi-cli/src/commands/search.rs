use std::num::NonZero;

use anyhow::Result;
use reversi_core::{
    Rules,
    record::{AnyRecord, Record},
};
use reversi_lab::Accuracy;
use reversi_search::{Searcher, batch::is_small_search};

use crate::{
    Status,
    batch::{self, Context, ShardArg},
    engine::{self, EngineArgs, LazyEvaluator},
    input::{AnyItem, Item, SizedInputArg},
    limits::LimitArgs,
    output::OutputArgs,
    results::{Answer, AnyAnswer, Request, Results},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: SizedInputArg,
    #[command(flatten)]
    limits: LimitArgs,
    /// Score this many of the best moves
    #[arg(long, value_name = "N")]
    top: Option<NonZero<usize>>,
    /// Score every legal move, and every reply to a forced pass
    #[arg(long, conflicts_with = "top")]
    all_moves: bool,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let top = if args.all_moves { usize::MAX } else { args.top.map_or(1, NonZero::get) };
    let limits = args.limits.limits().with_top_moves(top);
    let request =
        Request { limits: limits.clone(), replies: args.all_moves.then(|| limits.clone()) };
    let evaluator = LazyEvaluator::default();
    let is_small = |item: &AnyItem| match &item.record {
        AnyRecord::Standard(record) => is_small_search(record.position().board(), &limits),
        AnyRecord::Other(_) => false,
    };
    // The table is cleared so that a position's result does not depend on those before it.
    let search = |(standard, sized): &mut (Option<_>, Option<_>), context: Context<'_>, item| {
        let Item { record, place, .. } = item;
        Ok(match record {
            AnyRecord::Standard(record) => {
                let searcher = engine::on_demand(standard, || {
                    Ok(Searcher::with_options(
                        evaluator.get(args.engine.eval.as_deref())?,
                        context.options,
                    )?)
                })?;
                searcher.clear();
                AnyAnswer::Standard(Answer::find(
                    record,
                    place,
                    &request,
                    context,
                    |board, limits, progress| {
                        searcher.search_with_progress(board, limits, progress)
                    },
                ))
            }
            AnyRecord::Other(record) => {
                let searcher =
                    engine::on_demand(sized, || args.engine.sized_searcher(context.options))?;
                searcher.clear();
                AnyAnswer::Other(Answer::find(
                    record,
                    place,
                    &request,
                    context,
                    |board, limits, progress| {
                        searcher.search_with_progress(board, limits, progress)
                    },
                ))
            }
        })
    };

    let mut tally = Tally {
        results: Results::new(&args.output, args.top.is_some() || args.all_moves),
        accuracy: Accuracy::default(),
    };
    let records = args.shard.select(args.input.records()?);
    let status =
        batch::run(&args.engine.options()?, records, is_small, search, |answer| match answer {
            AnyAnswer::Standard(answer) => tally.add(&answer),
            AnyAnswer::Other(answer) => tally.add(&answer),
        })?;

    let Tally { results, accuracy } = tally;
    let known = accuracy.count();
    results.finish((known > 0).then(|| format!("against {known} known scores: {accuracy}")))?;
    Ok(status)
}

struct Tally {
    results: Results,
    accuracy: Accuracy,
}

impl Tally {
    fn add<B: Rules>(&mut self, answer: &Answer<B>) -> Result<Status> {
        let status = self.results.print(answer)?;
        if let (Record::Problem(problem), Status::Success) = (&answer.record, status) {
            self.accuracy.add_search(problem, &answer.report);
        }
        Ok(status)
    }
}
