//! The exact score of every move in an endgame, with the perfect play that follows it.

use std::error::Error;

use reversi_core::Game;
use reversi_eval::Network;
use reversi_search::{Goal, Limits, Options, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let game: Game =
        "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6"
            .parse()?;
    let position = game.position();

    // The network only orders the moves, which makes large solves about three times as fast.
    let mut solver = Solver::with_evaluator(Network::bundled(), &Options::default())?;
    let goal = Goal::default().with_all_moves(true);
    let report = solver.solve_with(position.board(), goal, &Limits::default());

    println!("{position}");
    for scored in report.moves() {
        let line: Vec<String> = scored.line().iter().map(ToString::to_string).collect();
        println!("{:4.0}  {}", scored.score(), line.join(" "));
    }
    Ok(())
}
