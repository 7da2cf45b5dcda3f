use std::{
    num::NonZero,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use indicatif::ProgressBar;
use reversi_core::Score;
use reversi_eval::AnyEvaluator;
use reversi_lab::book::{Author, BookFile, GameCounts};
use reversi_search::{Cancel, Limits, book::Book};
use serde_json::json;

use crate::{
    Status, book, engine, files,
    input::Input,
    interrupt,
    output::{self, OutputArgs},
};

/// A kill loses no more of a book's growth than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
struct Target {
    /// The book to change. It is made if it does not exist
    #[arg(long, value_name = "FILE")]
    book: String,
    /// How many moves ahead each position is searched
    #[arg(long, value_name = "N", default_value = "16")]
    depth: NonZero<u32>,
    /// A bundled evaluator or an evaluator file [default: the strongest bundled one]
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<String>,
    /// Positions to search at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = engine::thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub(super) struct LearnArgs {
    /// Files of games, - for standard input, or the text of a game
    #[arg(value_name = "INPUT", required = true, value_parser = Input::parser())]
    games: Vec<Input>,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Args)]
pub(super) struct BuildArgs {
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
#[command(group(ArgGroup::new("budget").args(["time", "positions"]).required(true).multiple(true)))]
pub(super) struct GrowArgs {
    /// Stop after this long, such as 30s or 2h
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Stop once the book has at least this many positions
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Each move of a line counts like giving up this many discs: more for a broad book, less for a deep one
    #[arg(long, value_name = "DISCS", default_value = "0.5", value_parser = book::discs)]
    move_cost: Score,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Args)]
pub(super) struct MergeArgs {
    /// Book files, or `bundled`
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<String>,
    #[command(flatten)]
    target: Target,
}

/// A book that is open for changes.
struct Desk {
    file: BookFile,
    book: Book,
    spinner: ProgressBar,
    cancel: Cancel,
}

impl Target {
    /// Saves the book after the work, even if that was interrupted.
    fn change(
        &self,
        work: impl FnOnce(Author<AnyEvaluator>, &mut Desk) -> Result<()>,
    ) -> Result<Status> {
        let path = book::path(&self.book)
            .context("only a file can be changed; `book merge` copies the bundled book into one")?;
        let evaluator = engine::evaluator_or_default(self.eval.as_deref())?;
        let limits = Limits::default().with_depth(self.depth.get());
        let author =
            Author::new(evaluator, limits, self.threads.unwrap_or_else(engine::all_cores))?;
        let (file, book) = BookFile::open(path)?;

        let before = book.len();
        let positions = interrupt::during(|cancel| -> Result<usize> {
            let mut desk = Desk { file, book, spinner: output::spinner(), cancel: cancel.clone() };
            work(author.with_cancel(cancel.clone()), &mut desk)?;
            desk.file.save(&desk.book)?;
            Ok(desk.book.len())
        })?;
        if self.output.json {
            output::print(json!({ "positions": positions, "added": positions - before }))?;
        } else {
            output::print(format_args!(
                "{positions} positions, {} of them new",
                positions - before
            ))?;
        }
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
    let (mut counts, mut status) = (GameCounts::default(), Status::Success);
    for input in &args.games {
        status = status.max(input.for_each(|item| {
            counts.add(&item.record.into_game(), moves);
            Ok(Status::Success)
        })?);
    }
    Ok(status.max(args.target.change(|author, Desk { book, spinner, .. }| {
        author.add(book, &counts, min_games, |left| {
            spinner.set_message(format!("{left} positions to search"))
        });
        Ok(())
    })?))
}

pub(super) fn grow(args: &GrowArgs) -> Result<Status> {
    args.target.change(|author, Desk { file, book, spinner, cancel }| {
        let (start, mut saved, stop) = (Instant::now(), Instant::now(), Cancel::new());
        let author = author.with_move_cost(args.move_cost).with_cancel(stop.clone());
        let (time, cancel) = (args.time.unwrap_or(Duration::MAX), cancel.clone());
        thread::Builder::new().spawn(move || {
            while start.elapsed() < time && !cancel.is_cancelled() {
                thread::sleep(Duration::from_millis(10));
            }
            stop.cancel();
        })?;

        while args.positions.is_none_or(|wanted| book.len() < wanted) && author.grow(book) > 0 {
            spinner.set_message(format!("{} positions", book.len()));
            if saved.elapsed() >= SAVE_INTERVAL {
                file.save(book)?;
                saved = Instant::now();
            }
        }
        Ok(())
    })
}

pub(super) fn merge(args: &MergeArgs) -> Result<Status> {
    for (index, name) in args.others.iter().enumerate() {
        let is_same =
            |other: &String| other == name || files::is_same(name.as_ref(), other.as_ref());
        let is_repeated = is_same(&args.target.book) || args.others[..index].iter().any(is_same);
        ensure!(
            !is_repeated,
            "{name}: this book is named twice, which would count its games twice"
        );
    }
    let others = args.others.iter().map(|name| book::load(name)).collect::<Result<Vec<_>>>()?;
    args.target.change(|author, desk| {
        others.iter().for_each(|other| author.merge(&mut desk.book, other));
        Ok(())
    })
}
