//! The time and memory that it takes to load a book of a million positions.
//!
//! `cargo bench -p reversi-lab --bench book`. The memory is read from Linux's `/proc`.

use std::{env, error::Error, fs, process::Command, time::Instant};

use reversi_core::Position;
use reversi_eval::Linear;
use reversi_lab::{
    arena::random_openings,
    book::{Author, BookFile, GameCounts},
};
use reversi_search::{Limits, book::Book};

const POSITIONS: usize = 1_000_000;
const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    // Each load gets a new process, which has no freed memory to reuse.
    if let Some(path) = env::args().skip_while(|argument| argument != "--load").nth(1) {
        return load(&path);
    }
    let author = Author::new(Linear::classic(), Limits::default().with_depth(1), 2)?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("large.book");
    let (file, mut book) = BookFile::open(&path)?;
    let mut games = random_openings(Position::START, 30, 1);
    while book.len() < POSITIONS {
        let mut counts = GameCounts::default();
        games
            .by_ref()
            .take((POSITIONS - book.len()).div_ceil(30))
            .for_each(|game| counts.add(&game, 30));
        author.add(&mut book, &counts, 1, |_| {});
    }
    file.save(&book)?;

    let bytes = fs::metadata(&path)?.len() as f64 / book.len() as f64;
    println!("{} positions, {bytes:.1} bytes each in the file", book.len());
    for _ in 0..RUNS {
        Command::new(env::current_exe()?).arg("--load").arg(&path).status()?;
    }
    Ok(())
}

fn load(path: &str) -> Result<(), Box<dyn Error>> {
    let (before, start) = (peak_memory(), Instant::now());
    let book = Book::load(path)?;
    let time = start.elapsed();
    match peak_memory().zip(before) {
        Some((after, before)) => {
            println!(
                "loaded in {time:.0?}, into {:.1} bytes a position",
                (after - before) / book.len() as f64
            )
        }
        None => println!("loaded in {time:.0?}"),
    }
    Ok(())
}

/// The most memory that the process has held, in bytes.
fn peak_memory() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(1024.0 * kilobytes.parse::<f64>().ok()?)
}
