//! Each bundled evaluator: getting ready, and along a game from scratch and incrementally.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use reversi_core::{Board, Evaluator, Rules, Step};
use reversi_eval::AnyEvaluator;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let middle_move = |board: Board| board.steps().nth(board.steps().count() / 2);
    let game: Vec<Step> =
        std::iter::successors(middle_move(Board::START), |step| middle_move(*step.after()))
            .collect();

    for name in AnyEvaluator::NAMES {
        let evaluator = AnyEvaluator::bundled(name).expect("a listed name");
        let mut group = criterion.benchmark_group(*name);
        group.bench_function("load and first score", |b| {
            b.iter(|| AnyEvaluator::bundled(name).map(|loaded| loaded.score(&Board::START)));
        });
        group.throughput(Throughput::Elements(game.len() as u64));
        group.bench_function("from scratch", |b| {
            b.iter(|| game.iter().map(|step| evaluator.score(step.after())).max());
        });
        group.bench_function("incremental", |b| b.iter(|| follow(&evaluator, &game)));
    }
    criterion.final_summary();
}

fn follow(evaluator: &impl Evaluator, game: &[Step]) {
    let mut state = evaluator.state(&Board::START);
    for step in game {
        state = evaluator.advance(&state, step);
        black_box(evaluator.evaluate(&state, step.after()));
    }
}
