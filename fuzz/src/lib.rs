//! What the fuzz targets share.

use reversi_core::{Board, Evaluator, Game};
use reversi_eval::Linear;
use reversi_search::{Limits, Options, Searcher, reference::alpha_beta};

/// A searcher and limits that are too small to slow the fuzzer.
pub fn small_search() -> (Searcher<Linear>, Limits) {
    let options = Options::default().with_table_megabytes(0);
    (
        Searcher::with_options(Linear::classic(), &options).unwrap(),
        Limits::default().with_nodes(200),
    )
}

/// Whatever its weights, an evaluator leads a search to scores that a game can have.
pub fn check_scores(evaluator: &impl Evaluator) {
    let game: Game =
        "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8".parse().unwrap();
    for position in game.positions().step_by(8) {
        assert!(alpha_beta(evaluator, position.board(), 1).score().discs().abs() <= 64.0);
    }
}

/// A weight file with the right length and checksum, which take the fuzzer into its body.
pub fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    let Some((start, body)) = bytes.get(..12).zip(bytes.get(20..)) else { return bytes.to_vec() };
    let checks = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [start, checks.as_flattened(), body].concat()
}

/// Runs a selective search, which must find a move.
pub fn search_with(evaluator: impl Evaluator) {
    let options = Options::default().with_table_megabytes(0);
    let mut searcher = Searcher::with_options(evaluator, &options).unwrap();
    assert!(searcher.search(Board::START, &Limits::default().with_depth(6)).best_move().is_some());
}
