use std::num::NonZero;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use reversi_eval::AnyEvaluator;
use reversi_formats::Input;
use reversi_lab::{
    FileError, OutputFile,
    book::{Author, BookFile, GameCounts},
};
use reversi_search::{Level, Limits, book::Book};
use serde_json::json;

use crate::{
    Status, book,
    engine::{EvalArg, ThreadsArg},
    input, interrupt,
    output::{self, OutputArgs},
};

#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// The book to change. It is made if it does not exist
    #[arg(long, value_name = "FILE")]
    book: String,
    /// How many moves ahead each position is searched
    #[arg(long, value_name = "N", default_value = "16")]
    depth: NonZero<u32>,
    /// Search as at this level, which also solves the positions near the end
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    level: Option<Level>,
    #[command(flatten)]
    eval: EvalArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub(crate) struct LearnArgs {
    /// Files of games, - for standard input, or the text of a game
    #[arg(value_name = "INPUT", required = true, value_parser = input::parser())]
    games: Vec<Input>,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(clap::Args)]
pub(crate) struct BuildArgs {
    #[command(flatten)]
    common: LearnArgs,
    /// Take this many moves of each game
    #[arg(long, value_name = "N", default_value_t = 20)]
    moves: usize,
    /// Take only positions that this many of the games reach
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
}

#[derive(clap::Args)]
pub(crate) struct MergeArgs {
    /// Book files of ours, Edax's or Egaroucid's, or `bundled`
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<String>,
    #[command(flatten)]
    target: TargetArgs,
}

impl TargetArgs {
    /// The work saves the book, even if it is interrupted.
    pub(super) fn change(
        &self,
        work: impl FnOnce(
            Author<AnyEvaluator>,
            &BookFile,
            &mut Book,
            ProgressBar,
        ) -> Result<(), FileError>,
    ) -> Result<Status> {
        ensure!(
            !Book::NAMES.contains(&self.book.as_str()),
            "only a file can be changed; `book merge` copies the bundled book into one"
        );
        let limits =
            self.level.map_or(Limits::default().with_depth(self.depth.get()), Limits::from);
        let author = Author::new(self.eval.named().get()?, limits, self.threads.get())?;
        let (file, mut book) = BookFile::open(&self.book)?;

        let before = book.len();
        interrupt::during(|cancel| {
            work(author.with_cancel(cancel.clone()), &file, &mut book, output::spinner())
        })?;
        let (positions, added) = (book.len(), book.len() - before);
        self.output.print(
            json!({ "positions": positions, "added": added }),
            format_args!("{positions} positions, {added} of them new"),
        )?;
        Ok(Status::Success)
    }
}

pub(super) fn learn(args: &LearnArgs) -> Result<Status> {
    add_games(args, usize::MAX, 1)
}

pub(super) fn build(args: &BuildArgs) -> Result<Status> {
    add_games(&args.common, args.moves, args.min_games)
}

fn add_games(args: &LearnArgs, moves: usize, min_games: u32) -> Result<Status> {
    let mut counts = GameCounts::default();
    let status = input::for_each_in(&args.games, |game| counts.add(&game.into_game(), moves))?;
    Ok(status.max(args.target.change(|author, file, book, spinner| {
        let progress = |left| spinner.set_message(format!("{left} positions to search"));
        author.add(book, &counts, min_games, progress);
        file.save(book)
    })?))
}

pub(super) fn merge(args: &MergeArgs) -> Result<Status> {
    for (index, name) in args.others.iter().enumerate() {
        let mut earlier = args.others[..index].iter().chain([&args.target.book]);
        ensure!(
            earlier.all(|other| other != name && OutputFile::check_distinct(name, [other]).is_ok()),
            "{name}: this book is named twice, which would count its games twice"
        );
    }
    let others = args.others.iter().map(|name| book::read(name)).collect::<Result<Vec<_>, _>>()?;
    args.target.change(|author, file, book, spinner| {
        let progress = |left| spinner.set_message(format!("{left} positions to search"));
        others.iter().for_each(|other| author.merge(book, other, progress));
        file.save(book)
    })
}
