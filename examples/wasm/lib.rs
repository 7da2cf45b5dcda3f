//! The engine as a WebAssembly module that needs no imports. `run.sh` builds it and calls it from Node.
//!
//! A board is two bitboards, with a1 as bit 0, which JavaScript passes as `BigInt`s.

#![expect(unsafe_code, reason = "exporting a function under its own name")]

use reversi_core::{Bitboard, Board};
use reversi_eval::Patterns;
use reversi_search::{Limits, Options, Searcher, Solver};

/// The index of the best square at a depth, or -1 if there is none or the discs overlap.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn best_square(mover: u64, opponent: u64, depth: u8) -> i32 {
    let search = || {
        let board = Board::new(Bitboard(mover), Bitboard(opponent)).ok()?;
        let mut searcher = Searcher::new(Patterns::bundled()).ok()?;
        searcher.search(board, &Limits::default().with_depth(depth.into())).best_move()?.square()
    };
    search().map_or(-1, |square| square as i32)
}

/// The mover's final disc difference with perfect play, or NaN if the discs overlap.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn solve(mover: u64, opponent: u64) -> f64 {
    let solve = || {
        let board = Board::new(Bitboard(mover), Bitboard(opponent)).ok()?;
        Solver::with_evaluator(Patterns::bundled(), &Options::default())
            .ok()?
            .solve(board)
            .exact_score()
    };
    solve().map_or(f64::NAN, |score| score.get().into())
}
