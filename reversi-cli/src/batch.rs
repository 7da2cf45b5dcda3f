//! Working through the records of an input on all threads.

use std::iter;

use anyhow::Result;
use reversi_eval::NamedEvaluator;
use reversi_lab::Shard;
use reversi_search::{Options, batch::Batch};
use reversi_study::Engine;

use crate::{Status, engine::EngineArgs, interrupt, output};

#[derive(clap::Args)]
pub(crate) struct ShardArg {
    /// Take only every Nth record, from the Ith on
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
}

impl ShardArg {
    /// A bad record counts too, so that exactly one shard reports it.
    pub(crate) fn select<T>(&self, records: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        (0..)
            .zip(records)
            .filter(|(index, _)| self.shard.contains(*index))
            .map(|(_, record)| record)
    }
}

/// Works on each record and prints the results in order, until one is interrupted.
/// Bad records are reported and skipped. The `work` is told whether it runs alone, and so may show progress.
pub(crate) fn run<I: Send, R: Send>(
    args: &EngineArgs,
    make_engine: fn(NamedEvaluator, Options) -> Engine,
    mut records: impl Iterator<Item = Result<I>>,
    is_small: impl Fn(&I) -> bool,
    work: impl Fn(&mut Engine, I, bool) -> Result<R> + Sync,
    mut print: impl FnMut(R) -> Result<Status> + Send,
) -> Result<Status> {
    let (evaluator, options) = (args.eval.named(), args.options()?);
    let engines = |given: &Options| {
        anyhow::Ok((
            make_engine(evaluator.clone(), given.clone()),
            given.threads() == options.threads(),
        ))
    };
    let mut status = Status::Success;
    Batch::new(&options, engines)?.run(
        iter::from_fn(|| (interrupt::status() == Status::Success).then(|| records.next())?),
        |record| record.as_ref().map_or(true, &is_small),
        |(engine, is_alone), record| record.map(|record| work(engine, record, *is_alone)),
        |result| {
            if status != Status::Interrupted {
                status = status.max(match result {
                    Ok(result) => print(result?)?,
                    Err(message) => output::complain(message),
                });
            }
            anyhow::Ok(())
        },
    )?;
    Ok(status)
}
