//! Work over span, which bounds how much faster any number of threads can solve a position.
//!
//! `cargo bench --bench span --features span < FILE` takes a position from each line.

use std::{error::Error, io};

use reversi_core::Position;
use reversi_eval::Network;
use reversi_search::{Options, Solver, measure_span};

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::default().with_table_megabytes(110);
    let mut solver = Solver::with_evaluator(Network::bundled(), &options)?;
    let (mut all_work, mut all_span) = (0, 0);
    for line in io::stdin().lines() {
        let position: Position = line?.split(';').next().unwrap_or_default().parse()?;
        solver.clear();
        let mut work = 0;
        let span = measure_span(|| {
            work = solver.solve(position.board()).nodes();
            work
        });
        println!("{position}  {work:>11} / {span:>7} = {}", work / span.max(1));
        (all_work, all_span) = (all_work + work, all_span + span);
    }
    println!("in all: {all_work} / {all_span} = {}", all_work / all_span.max(1));
    Ok(())
}
