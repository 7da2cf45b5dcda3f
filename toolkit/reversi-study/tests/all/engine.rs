//! The engine's one table.

use reversi_core::{
    Game,
    sized::{Board, Size},
};
use reversi_search::{Goal, Limits, Options};
use reversi_study::Engine;

const GAME: &str =
    "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6";

fn nodes_of_solve(engine: &mut Engine) -> u64 {
    let board = GAME.parse::<Game>().unwrap().board().into();
    engine.solve(board, Goal::default(), &Limits::default(), |_| {}).unwrap().nodes()
}

#[test]
fn a_solve_uses_what_a_search_found_until_the_engine_is_cleared() {
    let mut engine = Engine::new("classic".into(), Options::default());
    let fresh = nodes_of_solve(&mut engine);
    engine.clear();
    assert_eq!(nodes_of_solve(&mut engine), fresh);

    engine.clear();
    engine
        .search(GAME.parse::<Game>().unwrap().board().into(), &Limits::default(), |_| {})
        .unwrap();
    assert!(nodes_of_solve(&mut engine) < fresh / 2);
}

#[test]
fn a_board_of_another_size_takes_the_table_over() {
    let mut engine = Engine::without_evaluator(Options::default());
    let fresh = nodes_of_solve(&mut engine);
    let small = Board::start(Size::new(4).unwrap());
    let report = engine.solve(small, Goal::default(), &Limits::default(), |_| {}).unwrap();
    assert_eq!(report.score().discs(), -10.0);
    assert_eq!(nodes_of_solve(&mut engine), fresh);
}
