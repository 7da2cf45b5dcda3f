use std::num::NonZero;

use anyhow::Result;
use reversi_core::record::{AnyRecord, Record};
use reversi_lab::Accuracy;
use reversi_search::Cancel;

use crate::{
    Status,
    engine::{self, EngineArgs},
    input::{Item, SizedInputArg},
    limits::LimitArgs,
    output::OutputArgs,
    results::Results,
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
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (mut standard, mut sized) = (None, None);
    let mut results = Results::new(&args.output, args.top.is_some())?;
    let mut accuracy = Accuracy::default();
    let limits = args.limits.limits().with_top_moves(args.top.map_or(1, NonZero::get));
    let limits = |cancel: &Cancel| limits.clone().with_cancel(cancel.clone());

    // The table is cleared so that a position's result does not depend on those before it.
    let status = args.input.for_each(|Item { record, place, .. }| match record {
        AnyRecord::Standard(record) => {
            let searcher = engine::on_demand(&mut standard, || args.engine.searcher())?;
            searcher.clear();
            let (report, status) = results.run(record.position(), &place, |cancel, progress| {
                searcher.search_with_progress(record.position().board(), &limits(cancel), progress)
            })?;
            if let (Record::Problem(problem), Status::Success) = (&record, status) {
                accuracy.add_search(problem, &report);
            }
            Ok(status)
        }
        AnyRecord::Other(record) => {
            let searcher = engine::on_demand(&mut sized, || args.engine.sized_searcher())?;
            searcher.clear();
            let (report, status) = results.run(record.position(), &place, |cancel, progress| {
                searcher.search_with_progress(record.position().board(), &limits(cancel), progress)
            })?;
            if let (Record::Problem(problem), Status::Success) = (&record, status) {
                accuracy.add_search(problem, &report);
            }
            Ok(status)
        }
    })?;

    let known = accuracy.count();
    results.finish((known > 0).then(|| format!("against {known} known scores: {accuracy}")))?;
    Ok(status)
}
