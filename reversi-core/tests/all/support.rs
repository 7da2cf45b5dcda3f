//! Seeded generators for the property tests.

use proptest::{prelude::*, test_runner::RngSeed};
use reversi_core::{Bitboard, Board, Game, Rules, sized};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Any placement of discs, from sparse to full and from even to lopsided.
pub(crate) fn any_board() -> impl Strategy<Value = Board> {
    let set = || {
        (any::<[u64; 3]>(), 0..5usize)
            .prop_map(|([a, b, c], density)| [a & b & c, a & b, a, a | b, a | b | c][density])
    };
    (set(), set()).prop_map(|(occupied, movers)| {
        Board::new(Bitboard(occupied & movers), Bitboard(occupied & !movers)).unwrap()
    })
}

/// A game of random moves, finished or not.
pub(crate) fn any_game() -> impl Strategy<Value = Game> {
    prop::collection::vec(any::<usize>(), 0..70).prop_map(|choices| {
        let mut game = Game::new();
        for choice in choices {
            let moves: Vec<_> = game.board().legal_moves().collect();
            if !moves.is_empty() {
                game.play(moves[choice % moves.len()]).unwrap();
            }
        }
        game
    })
}

/// The same on a board of any size.
pub(crate) fn sized_game() -> impl Strategy<Value = sized::Game> {
    (2..=8usize, prop::collection::vec(any::<usize>(), 0..270)).prop_map(|(half, choices)| {
        let mut game =
            Game::from_position(sized::Position::start_sized(sized::Size::new(2 * half).unwrap()));
        for choice in choices {
            let moves = Vec::from_iter(game.board().legal_moves());
            moves.get(choice % moves.len().max(1)).inspect(|&&played| game.play(played).unwrap());
        }
        game
    })
}
