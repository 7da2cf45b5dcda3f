//! Any evaluator can prune: measure its errors, save the model, and attach it.

use std::{error::Error, fs};

use reversi_core::{Bitboard, Board, Evaluator, Game, Score, evaluator};
use reversi_eval::{Calibrated, ErrorModel};
use reversi_lab::train::{Calibration, Dataset, SelfPlay};
use reversi_search::{Limits, Searcher, Selectivity};

fn moves_and_corners(board: &Board) -> Score {
    let worth =
        |side: Board| side.legal_squares().count() + 8 * (side.mover() & Bitboard::CORNERS).count();
    Score::from_discs(f64::from(worth(*board)) - f64::from(worth(board.swapped())))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mine, folder) = (evaluator::from_fn(moves_and_corners), tempfile::tempdir()?);

    // Its own games supply the positions, and searching them at every depth shows its errors.
    SelfPlay::new(500).with_depth(1).with_exact_from(8).run(mine.clone(), folder.path(), |_| {})?;
    let positions = Dataset::load_held_out([folder.path()])?;
    let calibration = Calibration::new(200).with_depth(6).with_exact_from(14);
    let model = calibration.run(mine.clone(), &positions, folder.path(), |_| {})?;

    let file = folder.path().join("mine.errors");
    fs::write(&file, model.to_bytes())?;
    let calibrated = Calibrated::new(mine.clone(), ErrorModel::load(&file)?);

    search("alone", mine)?;
    search("calibrated", calibrated)
}

fn search(name: &str, evaluator: impl Evaluator) -> Result<(), Box<dyn Error>> {
    let board = "f5d6c3d3c4f4f6f3e6e7d7g6".parse::<Game>()?.board();
    let limits = Limits::default().with_depth(10).with_selectivity(Selectivity::default());
    let report = Searcher::new(evaluator)?.search(board, &limits);
    println!("{name:10} {} after {:7} nodes", report.score(), report.nodes());
    Ok(())
}
