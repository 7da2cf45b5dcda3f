//! A fixed set of searches and solves. Their nodes change only if the search or the network does.

use std::time::{Duration, Instant};

use anyhow::Result;
use reversi_core::Game;
use reversi_eval::{AnyEvaluator, Network};
use reversi_search::{Limits, Searcher};
use serde_json::json;

use crate::{
    Status, engine,
    output::{self, OutputArgs},
    wording::with_commas,
};

const TABLE_MEGABYTES: usize = 16;
const DEPTH: u32 = 16;

/// The engine played these games against itself.
const GAMES: [&str; 3] = [
    "e6f4f3d6c6e7f7f2f5c7e8c5c4d3b5c3g3g4b6g6b4f6b3f8d8h3g8a3c2a5a4d2e3d7h6b8a6a7e2f1e1a2",
    "f5f4f3d6c6g4c3d3e3f6c4f2g5g3g6h5h4h6e2h3f1b6c7e6c5d2c2b5e7d7b4f7e8c8a5d8b8a3b3g2f8g1",
    "e6f4c3e7f5g6g3f3e3d6g5g4h6h5h4c5h7d2c7c6f6d3d8f8d7e8c8f7g8b3b6f2f1b7a8b5b8h3h2c4e2e1",
];
/// Each game is searched or solved at these numbers of empty squares.
const SEARCHED_EMPTIES: [u32; 3] = [50, 42, 34];
const SOLVED_EMPTIES: [u32; 2] = [22, 18];

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let evaluator = AnyEvaluator::from(Network::bundled());
    let mut searcher = Searcher::with_options(evaluator, &engine::options(TABLE_MEGABYTES)?)?;
    if !args.output.json {
        output::print("task    empties  depth  move    score          nodes   seconds")?;
    }
    let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
    for game in GAMES {
        for position in game.parse::<Game>()?.positions() {
            let board = position.board();
            let empties = board.empties().count();
            searcher.clear();
            let start = Instant::now();
            let (task, report) = if SEARCHED_EMPTIES.contains(&empties) {
                ("search", searcher.search(board, &Limits::default().with_depth(DEPTH)))
            } else if SOLVED_EMPTIES.contains(&empties) {
                ("solve", searcher.solver().solve(board))
            } else {
                continue;
            };
            let time = start.elapsed();
            all_nodes += report.nodes();
            all_time += time;

            let best = report.best_move().expect("the game went on");
            let (depth, score, seconds) = (report.depth(), report.score(), time.as_secs_f64());
            let fields = json!({
                "position": position,
                "task": task,
                "depth": depth,
                "move": best,
                "score": score,
                "nodes": report.nodes(),
                "seconds": seconds,
            });
            let work = format!("{:>13}  {seconds:8.3}", with_commas(report.nodes()));
            args.output.print(
                fields,
                format!("{task:6}  {empties:7}  {depth:5}  {best:4}  {score:7}  {work}"),
            )?;
        }
    }
    let seconds = all_time.as_secs_f64();
    let total = format!("\n{} nodes in {seconds:.3} s", with_commas(all_nodes));
    args.output.print(json!({ "nodes": all_nodes, "seconds": seconds }), total)?;
    Ok(Status::Success)
}
