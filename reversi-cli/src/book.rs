//! The flags that choose an opening book.

use std::{path::Path, time::SystemTime};

use anyhow::{Context, Result};
use reversi_core::{Game, Score};
use reversi_search::book::{Book, BookMove};

pub(crate) const BUNDLED: &str = "bundled";
pub(crate) const OFF: &str = "off";

#[derive(clap::Args, Clone)]
pub(crate) struct BookArgs {
    /// The opening book: a file, `bundled` or `off`
    #[arg(long, value_name = "FILE", default_value = BUNDLED)]
    book: String,
    /// The same as --book off
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
    /// The discs that book moves may give up in a game, for variety
    #[arg(long, value_name = "DISCS", default_value = "1", value_parser = discs)]
    pub(crate) variety: Score,
    /// Seed of the engine's random choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl BookArgs {
    pub(crate) fn name(&self) -> &str {
        if self.no_book { OFF } else { &self.book }
    }

    pub(crate) fn seed(&self) -> u64 {
        let any = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        self.seed.unwrap_or_else(any)
    }
}

/// A book with the settings to play from it.
pub(crate) struct Repertoire {
    pub(crate) book: Book,
    variety: Score,
    seed: u64,
}

impl Repertoire {
    pub(crate) fn new(args: &BookArgs) -> Result<Repertoire> {
        Ok(Repertoire { book: load(args.name())?, variety: args.variety, seed: args.seed() })
    }

    /// Each call draws anew.
    pub(crate) fn choose(&mut self, game: &Game) -> Option<BookMove> {
        self.seed = self.seed.wrapping_add(1);
        self.book.choose(game, self.variety, self.seed)
    }
}

/// The file that a book's name stands for, if it is one.
pub(crate) fn path(name: &str) -> Option<&Path> {
    (name != BUNDLED && name != OFF).then(|| Path::new(name))
}

pub(crate) fn load(name: &str) -> Result<Book> {
    match name {
        BUNDLED => Ok(Book::bundled()),
        OFF => Ok(Book::default()),
        _ => Ok(Book::load(name)?),
    }
}

pub(crate) fn discs(text: &str) -> Result<Score> {
    let discs = text.parse().ok().filter(|discs| (0.0..=128.0).contains(discs));
    discs.map(Score::from_discs).context("expected a number of discs from 0 to 128")
}
