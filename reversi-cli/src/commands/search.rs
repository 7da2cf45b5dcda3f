use std::num::NonZero;

use anyhow::Result;
use reversi_core::{
    Rules,
    record::{AnyRecord, Record},
};
use reversi_lab::Accuracy;
use reversi_search::Limits;

use crate::{
    Status,
    engine::{self, EngineArgs},
    input::{Item, Origin, SizedInputArg},
    limits::LimitArgs,
    output::OutputArgs,
    results::{Results, Search},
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
    let mut batch = Batch {
        limits: args.limits.limits().with_top_moves(args.top.map_or(1, NonZero::get)),
        results: Results::new(&args.output, args.top.is_some())?,
        accuracy: Accuracy::default(),
    };

    // The table is cleared so that a position's result does not depend on those before it.
    let status = args.input.for_each(|Item { record, place, .. }| match record {
        AnyRecord::Standard(record) => {
            let searcher = engine::on_demand(&mut standard, || args.engine.searcher())?;
            searcher.clear();
            batch.add(&record, &place, |board, limits, progress| {
                searcher.search_with_progress(board, limits, progress)
            })
        }
        AnyRecord::Other(record) => {
            let searcher = engine::on_demand(&mut sized, || args.engine.sized_searcher())?;
            searcher.clear();
            batch.add(&record, &place, |board, limits, progress| {
                searcher.search_with_progress(board, limits, progress)
            })
        }
    })?;

    let Batch { results, accuracy, .. } = batch;
    let known = accuracy.count();
    results.finish((known > 0).then(|| format!("against {known} known scores: {accuracy}")))?;
    Ok(status)
}

struct Batch {
    limits: Limits,
    results: Results,
    accuracy: Accuracy,
}

impl Batch {
    fn add<B: Rules>(
        &mut self,
        record: &Record<B>,
        place: &Origin,
        search: impl Search<B>,
    ) -> Result<Status> {
        let (report, status) = self.results.run(record.position(), place, &self.limits, search)?;
        if let (Record::Problem(problem), Status::Success) = (record, status) {
            self.accuracy.add_search(problem, &report);
        }
        Ok(status)
    }
}
