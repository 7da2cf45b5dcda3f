use std::{mem, path::PathBuf};

use anyhow::Result;
use indicatif::ProgressBar;
use reversi_core::{Board, Move, Rules, record::Tags, sized};
use reversi_lab::engine::Engine;
use reversi_search::{
    Options,
    analysis::{Analysis, Review},
    batch::is_small_search,
    book::Book,
    picture::Picture,
};
use serde_json::json;

use crate::{
    Status,
    batch::{self, ShardArg},
    engine::EngineArgs,
    input::{Item, Records},
    interrupt,
    limits::LimitArgs,
    output::{self, OutputArgs},
    picture::Panels,
    selection::GamesArgs,
};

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
    /// Leave out the first N moves, such as the 8 of a random opening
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

/// A game with its number in the input.
pub(super) struct Entry {
    pub(super) number: u64,
    pub(super) game: sized::Game,
    pub(super) tags: Tags,
}

pub(crate) fn run(Args { review, svg }: &Args) -> Result<Status> {
    let evaluator = review.engine.eval.named();
    let inputs = [review.games.input.path(), evaluator.path(), Some(review.book.as_ref())];
    let (mut panels, mut gap) = (Panels::new(svg.as_deref(), inputs)?, "");
    let status = review.for_each(review.skip + 1, |entry, analysis| {
        panels.add(|| Picture::of_analysis(analysis));
        if !review.output.json {
            let (gap, table) = (mem::replace(&mut gap, "\n"), analysis.table().with_ansi_colors());
            return Ok(output::print(format_args!("{gap}{table}"))?);
        }
        for fields in json!(analysis).as_array_mut().into_iter().flatten() {
            fields["game"] = entry.number.into();
            output::print(fields)?;
        }
        Ok(())
    });
    panels.save_after(status)
}

impl ReviewArgs {
    /// Analyses the chosen games on all threads, and hands them over in order.
    pub(super) fn for_each(
        &self,
        least_moves: usize,
        mut handle: impl FnMut(&Entry, &Analysis<sized::Board>) -> Result<()> + Send,
    ) -> Result<Status> {
        let (evaluator, book) =
            (self.engine.eval.named(), std::sync::Arc::new(Book::named(&self.book)?));
        let engine = |options: &Options| Ok(Engine::new(evaluator.clone(), options.clone()));
        let limits =
            |entry: &Entry| self.limits.adjust(Review::default_limits(entry.game.board().size()));
        // The searches of the opening are the ones that a deep limit makes long.
        let is_small = |entry: &Entry| is_small_search(Board::START, &limits(entry));
        let analyze = |engine: &mut Engine, entry: Entry, is_alone| {
            let bar = if is_alone { output::bar("moves") } else { ProgressBar::hidden() };
            bar.set_length(length(&entry.game).saturating_sub(self.skip) as u64);
            let analysis = interrupt::during(|cancel| {
                let review = Review::new(limits(&entry).with_cancel(cancel.clone()));
                let review = review.with_book(book.clone()).with_skipped(self.skip);
                engine.review(&entry.game, &review, |_| bar.inc(1))
            })?;
            let Tags { black, white, event, .. } = &entry.tags;
            let analysis = analysis
                .with_names(black.as_deref(), white.as_deref())
                .with_event(event.as_deref());
            Ok((entry, analysis))
        };
        let entries = self.shard.select(entries(self.games.records()?, least_moves));
        batch::run(
            &self.engine.options()?,
            engine,
            entries,
            is_small,
            analyze,
            |(entry, analysis)| {
                handle(&entry, &analysis)?;
                Ok(if analysis.is_whole() { Status::Success } else { Status::Interrupted })
            },
        )
    }
}

/// A game with too few moves counts as bad.
pub(super) fn entries(
    records: Records<'_>,
    least_moves: usize,
) -> impl Iterator<Item = Result<Entry, String>> {
    records.map(move |record| {
        let Item { record, tags, place } = record?;
        let game = record.into_sized().into_game();
        if length(&game) < least_moves {
            return Err(format!(
                "{place}: there is no move to analyze, or none after --skip; `reversi search` judges a position"
            ));
        }
        Ok(Entry { number: place.record(), game, tags })
    })
}

fn length(game: &sized::Game) -> usize {
    game.moves().filter_map(Move::square).count()
}
