use std::{num::NonZero, time::Duration};

use anyhow::Result;
use reversi_core::record::Record;
use reversi_search::{Limits, Searcher, Selectivity};

use crate::{
    Status, accuracy::Accuracy, engine::EngineArgs, input::InputArg, output::OutputArgs,
    results::Results,
};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    /// Look this many moves ahead
    #[arg(long, value_name = "N")]
    depth: Option<NonZero<u32>>,
    /// Stop after this long on each position, such as 50ms, 2s or 5m
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Stop after about this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Score this many of the best moves
    #[arg(long, value_name = "N")]
    top: Option<NonZero<usize>>,
    /// How boldly to prune: off, or 1 to 5
    #[arg(long, value_name = "LEVEL", default_value_t)]
    selectivity: Selectivity,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    fn limits(&self) -> Limits {
        let mut limits = Limits::default().with_selectivity(self.selectivity);
        if let Some(depth) = self.depth {
            limits = limits.with_depth(depth.get());
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(nodes);
        }
        if let Some(time) =
            self.time.or((self.depth.is_none() && self.nodes.is_none()).then_some(DEFAULT_TIME))
        {
            limits = limits.with_time(time);
        }
        limits.with_top_moves(self.top.map_or(1, NonZero::get))
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut searcher = Searcher::with_options(args.engine.evaluator()?, &args.engine.options()?)?;
    let mut results = Results::new(&args.output, args.top.is_some())?;
    let mut accuracy = Accuracy::default();

    let status = args.input.for_each(|item| {
        // A position's result should not depend on those before it.
        searcher.clear();
        let (report, status) = results.run(&item, |cancel, progress| {
            let limits = args.limits().with_cancel(cancel.clone());
            searcher.search_with_progress(item.record.position().board(), &limits, progress)
        })?;
        if let (Record::Problem(problem), Status::Success) = (&item.record, status) {
            accuracy.add(problem, &report);
        }
        Ok(status)
    })?;

    results.finish((accuracy.positions() > 0).then(|| accuracy.to_string()))?;
    Ok(status)
}
