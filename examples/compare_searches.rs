//! Minimax, alpha-beta and the full searcher find the same score. Compare what it costs them.

use std::error::Error;

use reversi_core::Game;
use reversi_eval::Linear;
use reversi_search::{
    Limits, Searcher,
    reference::{alpha_beta, minimax},
};

fn main() -> Result<(), Box<dyn Error>> {
    let board = "f5d6c3d3c4f4f6f3e6e7d7g6".parse::<Game>()?.board();
    let evaluator = Linear::classic();

    println!("depth   score    minimax  alpha-beta  searcher");
    for depth in 1..=6 {
        let plain = minimax(&evaluator, board, depth);
        let pruned = alpha_beta(&evaluator, board, depth);
        let full = Searcher::new(&evaluator)?.search(board, &Limits::default().with_depth(depth));
        assert!(plain.score() == pruned.score() && pruned.score() == full.score());
        println!(
            "{depth:5} {:7} {:10} {:11} {:9}",
            full.score(),
            plain.nodes(),
            pruned.nodes(),
            full.nodes()
        );
    }
    Ok(())
}
