use std::num::NonZero;

use anyhow::Result;
use reversi_core::record::Record;
use reversi_lab::Accuracy;

use crate::{
    Status, engine::EngineArgs, input::InputArg, limits::LimitArgs, output::OutputArgs,
    results::Results,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    limits: LimitArgs,
    /// Score this many of the best moves
    #[arg(long, value_name = "N")]
    top: Option<NonZero<usize>>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut searcher = args.engine.searcher()?;
    let mut results = Results::new(&args.output, args.top.is_some())?;
    let mut accuracy = Accuracy::default();
    let limits = args.limits.limits().with_top_moves(args.top.map_or(1, NonZero::get));

    let status = args.input.for_each(|item| {
        // A position's result should not depend on those before it.
        searcher.clear();
        let (report, status) = results.run(&item, |cancel, progress| {
            let limits = limits.clone().with_cancel(cancel.clone());
            searcher.search_with_progress(item.record.position().board(), &limits, progress)
        })?;
        if let (Record::Problem(problem), Status::Success) = (&item.record, status) {
            accuracy.add_search(problem, &report);
        }
        Ok(status)
    })?;

    let known = accuracy.count();
    results.finish((known > 0).then(|| format!("against {known} known scores: {accuracy}")))?;
    Ok(status)
}
