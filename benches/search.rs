//! Midgame search and solving, each from an empty table.

use criterion::Criterion;
use reversi_core::{Board, Score, evaluator};
use reversi_search::{Limits, Searcher, Solver, reference};

fn mobility(board: &Board) -> Score {
    let moves = |board: Board| board.legal_squares().count() as i32;
    Score::from_fixed(moves(*board) - moves(board.swapped()), 1)
}

/// A board from a game in which both sides play for mobility.
fn board_with(empties: u32) -> Board {
    let mut board = Board::START;
    while board.empties().count() > empties {
        let best = reference::alpha_beta(&evaluator::from_fn(mobility), board, 3).best_move();
        board = board.play(best.expect("the game goes on")).expect("a legal move");
    }
    board
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();

    let (board, evaluator) = (board_with(36), evaluator::from_fn(mobility));
    criterion.bench_function("alpha-beta to depth 6", |b| {
        b.iter(|| reference::alpha_beta(&evaluator, board, 6))
    });
    let mut searcher = Searcher::new(&evaluator).expect("memory for the table");
    for depth in [6, 10] {
        criterion.bench_function(&format!("search to depth {depth}"), |b| {
            b.iter(|| {
                searcher.clear();
                searcher.search(board, &Limits::default().with_depth(depth))
            });
        });
    }

    let mut solver = Solver::new().expect("memory for the table");
    for empties in [12, 16, 18] {
        let board = board_with(empties);
        criterion.bench_function(&format!("solve {empties} empties"), |b| {
            b.iter(|| {
                solver.clear();
                solver.solve(board)
            });
        });
    }
    criterion.final_summary();
}
