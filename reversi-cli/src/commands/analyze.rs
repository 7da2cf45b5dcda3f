use std::{mem, path::PathBuf};

use anyhow::Result;
use indicatif::ProgressBar;
use reversi_core::{Board, Game, Move, record::Tags, sized::Size};
use reversi_search::{Searcher, analysis::Analysis, batch::is_small_search, picture::Picture};
use serde_json::json;

use crate::{
    Status,
    batch::{self, ShardArg},
    engine::EngineArgs,
    input::{InputArg, Item, Records},
    interrupt,
    limits::LimitArgs,
    output::{self, OutputArgs},
    picture::Panels,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    limits: LimitArgs,
    /// Also draw the score over the game into this file, or - for standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// A game with its number in the input.
struct Entry {
    number: u64,
    game: Game,
    tags: Tags,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let evaluator = args.engine.eval.named();
    let searcher = |options: &_| Ok(Searcher::with_options(evaluator.get()?, options)?);
    let limits = |game: &Game| args.limits.adjust(Analysis::default_limits(game));
    // The searches of the opening are the ones that a deep limit makes long.
    let is_small = |entry: &Entry| is_small_search(Board::START, &limits(&entry.game));
    let analyze = |searcher: &mut Searcher<_>, Entry { number, game, tags }, is_alone| {
        let bar = if is_alone { output::bar("moves") } else { ProgressBar::hidden() };
        bar.set_length(length(&game) as u64);
        searcher.clear();
        let analysis = interrupt::during(|cancel| {
            Analysis::of(&game, searcher, &limits(&game).with_cancel(cancel.clone()), |_| {
                bar.inc(1)
            })
        });
        let is_whole = analysis.moves().len() == length(&game);
        Ok((number, analysis.with_names(tags.black.as_deref(), tags.white.as_deref()), is_whole))
    };

    let mut panels = Panels::new(args.svg.as_deref(), [args.input.path(), evaluator.path()])?;
    let mut gap = "";
    let print = |(number, analysis, is_whole): (u64, Analysis, bool)| {
        panels.add(|| Picture::of_analysis(&analysis));
        if args.output.json {
            for judged in analysis.moves() {
                let mut fields = json!(judged);
                fields["game"] = number.into();
                output::print(fields)?;
            }
        } else {
            let (gap, table) = (mem::replace(&mut gap, "\n"), analysis.table().with_ansi_colors());
            output::print(format_args!("{gap}{table}"))?;
        }
        Ok(if is_whole { Status::Success } else { Status::Interrupted })
    };
    let entries = args.shard.select(entries(args.input.records(Size::STANDARD)?));
    let status = batch::run(&args.engine.options()?, searcher, entries, is_small, analyze, print);
    panels.save_after(status)
}

fn entries(records: Records<'_>) -> impl Iterator<Item = Result<Entry, String>> {
    let mut number = 0;
    records.map(move |record| {
        let Item { record, tags, place } = record?.standard()?;
        number += 1;
        let game = record.into_game();
        if length(&game) == 0 {
            return Err(format!(
                "{place}: there is no move to analyze; `reversi search` judges a position"
            ));
        }
        Ok(Entry { number, game, tags })
    })
}

fn length(game: &Game) -> usize {
    game.moves().filter_map(Move::square).count()
}
