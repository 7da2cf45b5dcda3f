mod table;

use std::{mem, path::PathBuf, sync::Arc};

use anyhow::Result;
use indicatif::ProgressBar;
use reversi_core::{Board, Move, Rules, sized};
use reversi_formats::{Entry, ReadError};
use reversi_search::batch::is_small_search;
use reversi_study::{
    Engine,
    analysis::{Analysis, Review},
    picture::Picture,
};
use serde_json::json;

use self::table::AnalysisTable;
use crate::{
    Status,
    batch::{self, ShardArg},
    engine::EngineArgs,
    interrupt,
    limits::LimitArgs,
    output::{self, OutputArgs},
    picture::Panels,
    selection::GamesArgs,
};

const NO_MOVE: &str = "there is no move to analyze, or none after those that were dealt or skipped; `reversi search` judges a position";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    review: ReviewArgs,
    /// Also draw the score over the game into this file, or - for standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct ReviewArgs {
    #[command(flatten)]
    pub(super) games: GamesArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Leave out the first N moves. Those that a record says were dealt are always left out
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    /// The opening book: a file, `bundled` or `off`
    #[arg(long, value_name = "FILE", default_value = "bundled")]
    book: String,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

pub(crate) fn run(Args { review, svg }: &Args) -> Result<Status> {
    let evaluator = review.engine.eval.named();
    let inputs = [review.games.input.path(), evaluator.path(), Some(review.book.as_ref())];
    let (mut panels, mut gap) = (Panels::new(svg.as_deref(), inputs)?, "");
    let status = review.for_each(1, |entry, analysis| {
        panels.add(|| Picture::of_analysis(analysis));
        if !review.output.json {
            let gap = mem::replace(&mut gap, "\n");
            return Ok(output::print(format_args!("{gap}{}", AnalysisTable(analysis)))?);
        }
        for fields in json!(analysis).as_array_mut().into_iter().flatten() {
            fields["game"] = entry.place.record().into();
            output::print(fields)?;
        }
        Ok(())
    });
    panels.save_after(status)
}

impl ReviewArgs {
    /// Analyses the chosen games on all threads, and hands them over in order.
    /// A game with fewer than `least_moves` to judge counts as bad.
    pub(super) fn for_each(
        &self,
        least_moves: usize,
        mut handle: impl FnMut(&Entry<sized::Game>, &Analysis<sized::Board>) -> Result<()> + Send,
    ) -> Result<Status> {
        let book = Arc::new(crate::book::read(&self.book)?);
        let limits =
            |game: &sized::Game| self.limits.adjust(Review::default_limits(game.board().size()));
        // The searches of the opening are the ones that a deep limit makes long.
        let is_small = |entry: &Entry<_>| is_small_search(Board::START, &limits(&entry.record));
        let analyze = |engine: &mut Engine, entry: Entry<_>, is_alone| {
            let bar = if is_alone { output::bar("moves") } else { ProgressBar::hidden() };
            bar.set_length(self.moves_to_judge(&entry) as u64);
            let analysis = interrupt::during(|cancel| {
                let review = Review::new(limits(&entry.record).with_cancel(cancel.clone()));
                let review = review.with_book(book.clone()).with_skipped(self.skip);
                engine.review(&entry.record, &review.with_tags(&entry.tags), |_| bar.inc(1))
            })?;
            Ok((analysis, entry))
        };
        let games = self.games.records()?.map(|entry| match entry?.into_game() {
            entry if self.moves_to_judge(&entry) < least_moves => {
                Err(ReadError::refusal(entry.place, NO_MOVE).into())
            }
            entry => Ok(entry),
        });
        let games = self.shard.select(games);
        batch::run(&self.engine, Engine::new, games, is_small, analyze, |(analysis, entry)| {
            handle(&entry, &analysis)?;
            Ok(if analysis.is_whole() { Status::Success } else { Status::Interrupted })
        })
    }

    fn moves_to_judge(&self, entry: &Entry<sized::Game>) -> usize {
        let moves = entry.record.moves().filter_map(Move::square).count();
        moves.saturating_sub(self.skip.max(entry.tags.dealt_moves))
    }
}
