//! A position in and a move out: `cargo run --example best_move -- f5d6c3`.

use std::{env, error::Error, time::Duration};

use reversi_core::record::Record;
use reversi_eval::AnyEvaluator;
use reversi_search::{Limits, Searcher};

fn main() -> Result<(), Box<dyn Error>> {
    let record: Record = env::args().nth(1).as_deref().unwrap_or("f5d6c3d3c4").parse()?;
    let position = record.position();

    let mut searcher = Searcher::new(AnyEvaluator::default())?;
    let report =
        searcher.search(position.board(), &Limits::default().with_time(Duration::from_millis(200)));

    match report.best_move() {
        Some(best) => println!(
            "{} plays {best}: {} at depth {}",
            position.turn(),
            report.score(),
            report.depth()
        ),
        None => println!("the game is over"),
    }
    Ok(())
}
