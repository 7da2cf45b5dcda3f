//! The random moves that openings and data sets are made of.

use rand::{Rng, RngExt, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;
use reversi_core::{Board, Game, Position, Rules, Square};

use crate::seed;

/// The squares of a uniformly random game from the start, without its passes.
///
/// It is game `number` of the series that `seed` names, so threads can share the work.
///
/// ```
/// let mut game = reversi_core::Game::new();
/// for square in reversi_lab::playout(7, 0) {
///     game.play_inferring_pass(square)?;
/// }
/// assert!(game.board().is_over());
/// # Ok::<_, reversi_core::IllegalMove>(())
/// ```
pub fn playout(seed: u64, number: u64) -> impl Iterator<Item = Square> {
    let (mut board, mut rng) = (Board::START, Pcg64Mcg::seed_from_u64(seed::derive(seed, number)));
    std::iter::from_fn(move || {
        let mut legal = board.legal_squares();
        if legal.is_empty() {
            board = board.swapped();
            legal = board.legal_squares();
        }
        let choice = legal.any().then(|| rng.random_range(0..legal.count()))?;
        let square = legal.into_iter().nth(choice as usize)?;
        board = board.play_unchecked(square, board.flips(square));
        Some(square)
    })
}

/// A game of so many random moves, passes included. It has fewer only if it ends sooner.
pub(crate) fn random_game<B: Rules>(start: Position<B>, moves: u32, rng: &mut impl Rng) -> Game<B> {
    let mut game = Game::from_position(start);
    for _ in 0..moves {
        let Some(played) = game.board().legal_moves().choose(rng) else { break };
        game.play(played).expect("the move is one of the legal ones");
    }
    game
}
