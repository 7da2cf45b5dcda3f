//! The time and memory that it takes to load a book of 5 million positions, in each format.
//!
//! `cargo bench -p reversi-lab --bench book`. The memory is read from Linux's `/proc`.

use std::{env, error::Error, fs, process::Command, time::Instant};

use reversi_core::Position;
use reversi_eval::Linear;
use reversi_lab::arena::random_openings;
use reversi_search::{
    Limits, Options, Searcher,
    book::{Book, Format},
};

const POSITIONS: usize = 5_000_000;
const RUNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    // Each load gets a new process, which has no freed memory to reuse.
    if let Some(path) = env::args().skip_while(|argument| argument != "--load").nth(1) {
        return load(&path);
    }
    println!("making the book, which takes a few minutes");
    let (book, folder) = (large_book()?, tempfile::tempdir()?);
    let path = folder.path().join("large.book");
    for format in [Format::Native, Format::Edax, Format::Egaroucid] {
        let start = Instant::now();
        fs::write(&path, book.to_bytes_as(format))?;
        let (time, bytes) =
            (start.elapsed(), fs::metadata(&path)?.len() as f64 / book.len() as f64);
        println!("{format}: {} positions written in {time:.0?}, {bytes:.1} bytes each", book.len());
        for _ in 0..RUNS {
            Command::new(env::current_exe()?).arg("--load").arg(&path).status()?;
        }
    }
    Ok(())
}

/// The first 30 moves of random games.
fn large_book() -> Result<Book, Box<dyn Error>> {
    let options = Options::default().with_table_megabytes(0);
    let mut searcher = Searcher::with_options(Linear::classic(), &options)?;
    let (mut book, limits) = (Book::default(), Limits::default().with_depth(1));
    let mut editor = book.edit();
    // After a merge, the editor keeps no account of which positions have changed.
    editor.merge(&Book::default());
    for game in random_openings(Position::START, 30, 1) {
        for (position, _) in game.history().iter().rev() {
            let finding = editor.examine(position.board(), &mut searcher, &limits);
            finding.into_iter().for_each(|finding| editor.insert(finding));
        }
        if editor.len() >= POSITIONS {
            break;
        }
    }
    drop(editor);
    Ok(book)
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
