//! Working on the book in a file for a long time.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use clap::ArgGroup;
use reversi_core::Score;
use reversi_eval::AnyEvaluator;
use reversi_lab::{book::Author, players::parse_discs};
use reversi_search::{Cancel, book::Book};

use super::write::TargetArgs;
use crate::{
    Status,
    input::{self, InputArg},
    interrupt, output,
};

/// The book is saved after a round, but no more often than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
struct WorkArgs {
    #[command(flatten)]
    lines: InputArg,
    /// Stop after this long, such as 30s or 2h
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Each move of a line counts like giving up this many discs: more for a broad book, less for a deep one
    #[arg(long, value_name = "DISCS", default_value = "0.1", value_parser = parse_discs)]
    move_cost: Score,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(clap::Args)]
#[command(group(ArgGroup::new("budget").args(["time", "positions"]).required(true).multiple(true)))]
pub(crate) struct GrowArgs {
    #[command(flatten)]
    work: WorkArgs,
    /// Stop once the book has at least this many positions
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Follow the lines near a draw to the end of the game
    #[arg(long)]
    play_out: bool,
}

#[derive(clap::Args)]
#[command(group(ArgGroup::new("budget").args(["time", "searches"]).required(true).multiple(true)))]
pub(crate) struct DeepenArgs {
    #[command(flatten)]
    work: WorkArgs,
    /// Stop after at least this many searches
    #[arg(long, value_name = "N")]
    searches: Option<usize>,
}

pub(super) fn grow(args: &GrowArgs) -> Result<Status> {
    let round = if args.play_out { Author::play_out } else { Author::grow };
    let (status, _) =
        args.work.repeat(round, |book, _| args.positions.is_some_and(|most| book.len() >= most))?;
    Ok(status)
}

pub(super) fn deepen(args: &DeepenArgs) -> Result<Status> {
    let (status, done) = args
        .work
        .repeat(Author::deepen, |_, done| args.searches.is_some_and(|most| done >= most))?;
    output::note(format_args!("searched {done} of them deeper"));
    Ok(status)
}

impl WorkArgs {
    /// Repeats a round until that is enough, the time is up or a signal comes. It counts the positions worked on.
    fn repeat(
        &self,
        round: fn(&Author<AnyEvaluator>, &mut Book) -> usize,
        is_enough: impl Fn(&Book, usize) -> bool,
    ) -> Result<(Status, usize)> {
        let (mut lines, mut done) = (Vec::new(), 0);
        let status = input::for_each(self.lines.standard_records()?, |record| {
            lines.push(record.into_game());
            Ok(())
        })?;
        if lines.is_empty() {
            return Ok((status, done));
        }
        self.target.change(|author, file, book, spinner| {
            let cancel = cancelled_after(self.time.unwrap_or(Duration::MAX));
            let author =
                author.with_lines(&lines).with_move_cost(self.move_cost).with_cancel(cancel);
            let mut last_save = Instant::now();
            while !is_enough(book, done) {
                let positions @ 1.. = round(&author, book) else { break };
                done += positions;
                spinner.set_message(format!("{done} positions done, {} in the book", book.len()));
                if last_save.elapsed() >= SAVE_INTERVAL {
                    file.save(book)?;
                    last_save = Instant::now();
                }
            }
            file.save(book)
        })?;
        Ok((status, done))
    }
}

/// A handle that is cancelled after this time, or at a signal.
fn cancelled_after(time: Duration) -> Cancel {
    let (start, cancel) = (Instant::now(), Cancel::new());
    let timer = cancel.clone();
    thread::spawn(move || {
        while start.elapsed() < time && interrupt::status() == Status::Success {
            thread::sleep(POLL);
        }
        timer.cancel();
    });
    cancel
}
