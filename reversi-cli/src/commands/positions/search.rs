use std::num::NonZero;

use anyhow::Result;
use reversi_lab::Accuracy;
use reversi_study::Engine;

use super::{BatchArgs, query::Query};
use crate::{Status, limits::LimitArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    limits: LimitArgs,
    /// Score this many of the best moves
    #[arg(long, value_name = "N")]
    top: Option<NonZero<usize>>,
    /// Score every legal move, and every reply to a forced pass
    #[arg(long, conflicts_with = "top")]
    all_moves: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let top = if args.all_moves { usize::MAX } else { args.top.map_or(1, NonZero::get) };
    let limits = args.limits.limits().with_top_moves(top);
    let query = Query {
        goal: None,
        lists_moves: args.top.is_some() || args.all_moves,
        for_replies: args.all_moves.then(|| limits.clone()),
        limits,
        empties: None,
    };
    let mut accuracy = Accuracy::default();
    let status = args.batch.answer_all(&query, Engine::new, &mut |_, problem, answer| {
        accuracy.add_search(problem, &answer.report);
        Status::Success
    })?;
    if let known @ 1.. = accuracy.count() {
        args.batch.conclude(format!("against {known} known scores: {accuracy}"))?;
    }
    Ok(status)
}
