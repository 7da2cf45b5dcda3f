//! What the fuzz targets share.

use std::{io::Cursor, process::ExitCode};

use reversi_core::{Evaluator, Game};
use reversi_search::reference::alpha_beta;

/// Runs an engine protocol on this input, with searches too small to slow the fuzzer.
pub fn serve(protocol: &str, input: &[u8]) {
    let line =
        format!("reversi {protocol} --eval classic --hash 0 --no-book --nodes 200 --threads 1");
    let arguments = line.split(' ').map(Into::into).collect();
    assert_eq!(
        reversi_cli::main_with(arguments, Box::new(Cursor::new(input.to_vec()))),
        ExitCode::SUCCESS
    );
}

/// Whatever its weights, an evaluator leads a search to scores that a game can have.
pub fn check_scores(evaluator: &impl Evaluator) {
    let game: Game =
        "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8".parse().unwrap();
    for position in game.positions().step_by(8) {
        assert!(alpha_beta(evaluator, position.board(), 1).score().discs().abs() <= 64.0);
    }
}
