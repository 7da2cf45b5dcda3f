//! Moves, flips, stability and perft on every code path that this CPU has.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use reversi_core::{
    Board, Game, perft_with,
    simd::{Job, Kernel, Simd},
};

const GAME: &str =
    "c4c5d6c3f5f4b3e6c6b5b4d3a4a3e3f3f6g5c2b6a6c1d2e2f1d1g6d7e7g4f7e8f8a5a2d8c8b2c7a7a8b7";

#[derive(Clone, Copy, Debug)]
enum Operation {
    Moves,
    Flips,
    Stability,
}

struct Sweep<'a>(Operation, &'a [Board]);

impl Job for Sweep<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let mut digest = 0;
        for &board in self.1 {
            digest ^= match (self.0, board.empties().first()) {
                (Operation::Flips, Some(square)) => kernel.flips(board, square).0,
                (Operation::Stability, _) => board.stable_discs().0,
                _ => kernel.legal_squares(board).0,
            };
        }
        digest
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let game: Game = GAME.parse().expect("a legal game");
    let boards: Vec<Board> = game.history().iter().map(|(position, _)| position.board()).collect();

    for simd in Simd::available() {
        let mut group = criterion.benchmark_group(simd.backend().to_string());
        group
            .bench_function("perft 9", |b| b.iter(|| perft_with(simd, black_box(Board::START), 9)));
        group.throughput(Throughput::Elements(boards.len() as u64));
        for operation in [Operation::Moves, Operation::Flips, Operation::Stability] {
            group.bench_function(format!("{operation:?}").to_lowercase(), |b| {
                b.iter(|| simd.run(Sweep(operation, black_box(&boards))));
            });
        }
    }
    criterion.final_summary();
}
