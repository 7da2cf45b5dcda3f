use reversi_core::{Board, Game, Move, Position, Square, batch::BatchError};
use reversi_lab::arena::{Arena, BatchMatch, Entrant, random_openings};
use reversi_search::{
    Cancel,
    player::{Player, PlayerError, Turn},
};

use super::{engine, random};

struct Resigner;

impl Player for Resigner {
    fn choose(&mut self, _: &Turn<'_>) -> Result<Square, PlayerError> {
        Err(PlayerError::Resigned)
    }
}

struct FirstSquare;

impl Player for FirstSquare {
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        Ok(turn.game().board().legal_squares().first().unwrap())
    }
}

fn first_squares(boards: &[Board]) -> Vec<Move> {
    boards.iter().map(|board| board.legal_squares().first().unwrap().into()).collect()
}

#[test]
fn a_batch_match_has_the_results_of_an_arena() {
    let openings = || random_openings(Position::START, 4, 1).take(40);
    for opponent in [random(), engine(), Entrant::new("resigner", || Ok(Resigner))] {
        let entrants = [Entrant::new("first", || Ok(FirstSquare)), opponent.clone()];
        let arena = Arena::new(entrants).unwrap().with_pairs(40).with_seed(3);
        let expected = arena.run(openings()).unwrap().between(0, 1);

        let mut games =
            BatchMatch::new("first", opponent, openings(), 2).unwrap().with_pairs(40).with_seed(3);
        while let boards @ [_, ..] = games.advance().unwrap().as_slice() {
            assert!(boards.len() <= BatchMatch::MAX_BOARDS);
            games.play(&first_squares(boards)).unwrap();
        }
        let [found, expected] = [games.results().between(0, 1), expected]
            .map(|tally| (tally.pairs().counts(), tally.mean_margin(), tally.opponent_forfeits()));
        assert_eq!((games.results().games(), found), (80, expected));
    }
}

#[test]
fn an_illegal_move_changes_no_game_and_a_cancelled_match_ends() {
    let cancel = Cancel::new();
    let games = BatchMatch::new("first", random(), [Game::new()], 1).unwrap().with_pairs(1);
    let mut games = games.with_cancel(cancel.clone());
    let boards = games.advance().unwrap();
    let refusal = games.play(&[first_squares(&boards)[0], Move::Pass]);
    assert!(matches!(refusal, Err(BatchError::IllegalMove { index: 1, .. })), "{refusal:?}");
    assert_eq!(games.advance().unwrap(), boards);
    cancel.cancel();
    assert_eq!((games.advance().unwrap(), games.results().games()), (vec![], 0));
}
