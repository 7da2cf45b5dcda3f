//! Moves, flips, stability and perft on every code path that this CPU has, and batches on the fastest.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput};
use reversi_core::{
    Bitboard, Board, Game, Move, batch, perft_with,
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

/// Plays 60 moves of 4,096 different games, with the legal squares after each.
fn step_batches(criterion: &mut Criterion) {
    let (mut boards, mut legal) = (vec![Board::START; 4096], vec![Bitboard::EMPTY; 4096]);
    let (start, mut steps) = (boards.clone(), Vec::new());
    for ply in 0..60u64 {
        let any_move = |(game, board): (u64, &Board)| {
            let draw = (64 * game + ply + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
            let count = u64::from(board.legal_squares().count().max(1));
            board.legal_moves().nth((draw % count) as usize).unwrap_or(Move::Pass)
        };
        let moves = Vec::from_iter((0..).zip(&boards).map(any_move));
        batch::play(&mut boards, &moves, &mut legal).expect("legal moves");
        steps.push(moves);
    }

    let mut replay = |mut boards: Vec<Board>| {
        steps.iter().try_for_each(|moves| batch::play(&mut boards, moves, &mut legal).map(drop))
    };
    let mut group = criterion.benchmark_group("batch");
    group.throughput(Throughput::Elements(60 * 4096));
    group.bench_function("play", |b| {
        b.iter_batched(|| start.clone(), &mut replay, BatchSize::LargeInput)
    });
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
    step_batches(&mut criterion);
    criterion.final_summary();
}
