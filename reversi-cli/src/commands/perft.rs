use std::time::Instant;

use anyhow::Result;
use reversi_core::{Rules, perft_with, record::AnyRecord, simd::Backend};
use serde_json::json;

use crate::{
    Status, engine,
    input::{self, SizedInputArg},
    output::{self, OutputArgs},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Plies to look ahead. A pass is one, and a finished game is a leaf
    depth: u32,
    #[command(flatten)]
    input: SizedInputArg,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (simd, depth) = (engine::forced_simd()?.unwrap_or_default(), args.depth);
    input::for_each(args.input.records()?, |entry| {
        let spinner = output::spinner().with_message(format!("counting to depth {depth}"));
        let start = Instant::now();
        let (leaves, backend) = match entry.record {
            AnyRecord::Standard(record) => {
                (perft_with(simd, record.position().board(), depth), simd.backend())
            }
            AnyRecord::Other(record) => (record.position().board().perft(depth), Backend::Portable),
        };
        let seconds = start.elapsed().as_secs_f64();
        drop(spinner);

        let simd = backend.to_string();
        args.output.print(
            json!({ "depth": depth, "leaves": leaves, "seconds": seconds, "simd": simd }),
            format_args!("{leaves} leaves at depth {depth} in {seconds:.3} s ({simd})"),
        )?;
        Ok(())
    })
}
