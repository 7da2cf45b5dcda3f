//! 4,096 random games stepped as one batch, as reinforcement learning does it.

use std::error::Error;

use rand::{SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;
use reversi_core::{Bitboard, Board, Color, Move, Position, batch};

const GAMES: usize = 4096;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut boards, mut legal) = (vec![Board::START; GAMES], vec![Bitboard::EMPTY; GAMES]);
    let (mut moves, mut planes) =
        (vec![Move::Pass; GAMES], vec![0f32; GAMES * batch::VALUES_PER_BOARD]);
    let (mut rng, mut turn) = (Pcg64Mcg::seed_from_u64(1), Color::Black);

    let mut unfinished = batch::legal_squares(&boards, &mut legal)?;
    while unfinished > 0 {
        // A network would read the planes here, and choose the moves.
        batch::planes(&boards, &mut planes)?;
        for (chosen, squares) in moves.iter_mut().zip(&legal) {
            *chosen = squares.into_iter().choose(&mut rng).map_or(Move::Pass, Move::Place);
        }
        unfinished = batch::play(&mut boards, &moves, &mut legal)?;
        turn = !turn;
    }

    let margin = |&board: &Board| Position::new(board, turn).final_score(Color::Black).get();
    let count = |sign| boards.iter().filter(|board| margin(board).signum() == sign).count();
    println!("Black won {}, drew {} and lost {}", count(1), count(0), count(-1));
    Ok(())
}
