//! Choosing and reading an opening book.

use std::{fs::File, time::SystemTime};

use anyhow::{Context, Result};
use reversi_core::Score;
use reversi_lab::players::parse_discs;
use reversi_search::book::Book;

use crate::output;

#[derive(clap::Args)]
pub(crate) struct BookArgs {
    /// The opening book: a file of ours, Edax's or Egaroucid's, `bundled` or `off`
    #[arg(long, value_name = "FILE", default_value = "bundled")]
    book: String,
    /// The same as --book off
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
    /// The discs that book moves may give up in a game, for variety
    #[arg(long, value_name = "DISCS", default_value = "1", value_parser = parse_discs)]
    pub(crate) variety: Score,
    /// Seed of the engine's random choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl BookArgs {
    pub(crate) fn name(&self) -> &str {
        if self.no_book { "off" } else { &self.book }
    }

    pub(crate) fn seed(&self) -> u64 {
        let any = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        self.seed.unwrap_or_else(any)
    }
}

/// The book of this name. A file may have millions of positions, so reading one shows progress.
pub(crate) fn read(name: &str) -> Result<Book> {
    if Book::NAMES.contains(&name) {
        return Ok(Book::named(name)?);
    }
    let read = || {
        let file = File::open(name)?;
        let bar = output::progress("reading the book {wide_bar} {bytes}/{total_bytes}");
        bar.set_length(file.metadata()?.len());
        anyhow::Ok(Book::read(bar.wrap_read(file))?)
    };
    read().with_context(|| name.to_owned())
}
