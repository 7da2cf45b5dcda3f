//! Batches and the table of positions, against games that are played one move at a time.

use proptest::prelude::*;
use reversi_core::{
    Bitboard, Board, Game, Move, Position, Square, Symmetry,
    batch::{self, BatchError},
};

use crate::support::{any_board, any_game, seeded};

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_batch_plays_as_each_board_does(
        before in prop::collection::vec(any_board(), 0..40),
        choice: usize,
    ) {
        let pick = |board: &Board| {
            let moves = Vec::from_iter(board.legal_moves());
            moves.get(choice % moves.len().max(1)).copied().unwrap_or(Move::Pass)
        };
        let moves = Vec::from_iter(before.iter().map(pick));
        let (mut boards, mut legal) = (before.clone(), vec![Bitboard::EMPTY; before.len()]);
        let unfinished = batch::play(&mut boards, &moves, &mut legal).unwrap();

        prop_assert_eq!(unfinished, boards.iter().filter(|board| !board.is_over()).count());
        for (index, old) in before.iter().enumerate() {
            let expected = if old.is_over() { old.swapped() } else { old.play(moves[index]).unwrap() };
            prop_assert_eq!((boards[index], legal[index]), (expected, expected.legal_squares()));
        }
    }

    #[test]
    fn planes_show_both_sides_and_the_legal_squares(boards in [any_board(), any_board()]) {
        let mut values = [0.5f32; 2 * batch::VALUES_PER_BOARD];
        batch::planes(&boards, &mut values).unwrap();
        for (index, value) in values.into_iter().enumerate() {
            let (board, square) = (boards[index / 192], Square::ALL[index % 64]);
            let set = [board.mover(), board.opponent(), board.legal_squares()][index / 64 % 3];
            prop_assert_eq!(value, if set.contains(square) { 1.0 } else { 0.0 });
        }
    }

    #[test]
    fn a_game_is_the_same_on_a_board_of_any_size(game in any_game()) {
        prop_assert_eq!(game.to_sized().to_standard(), Some(game.clone()));
        prop_assert_eq!(game.to_sized().diagram().to_string(), game.diagram().to_string());
    }

    #[test]
    fn a_step_plays_a_game_and_starts_the_next(game in any_game()) {
        for (&(before, played), after) in game.history().iter().zip(game.positions().skip(1)) {
            let (mut positions, mut finished) = ([before], [Some(before)]);
            batch::step(&mut positions, &[played], &mut finished).unwrap();
            let expected = if after.board().is_over() { (Position::START, Some(after)) } else { (after, None) };
            prop_assert_eq!((positions[0], finished[0]), expected);
        }
    }

    #[test]
    fn a_mask_has_the_actions_that_can_be_played(game in any_game()) {
        let boards = Vec::from_iter(game.positions().map(Position::board));
        let mut values = vec![true; boards.len() * Move::ACTIONS];
        batch::masks(&boards, &mut values).unwrap();
        for (index, value) in values.into_iter().enumerate() {
            let played = Move::from_action(index % 65).unwrap();
            prop_assert_eq!((played.action(), value), (index % 65, boards[index / 65].play(played).is_ok()));
        }
    }

    #[test]
    fn the_images_of_a_game_have_one_canonical_form(game in any_game()) {
        let (canonical, symmetry) = game.canonical();
        let mut replayed = Game::from_position(game.start());
        game.moves().for_each(|played| replayed.play(played.transform(symmetry)).unwrap());
        prop_assert_eq!(&canonical, &replayed);
        let images = Symmetry::ALL.map(|symmetry| game.transform(symmetry));
        for image in images.iter().filter(|image| image.start() == game.start()) {
            prop_assert_eq!(&image.canonical().0, &canonical);
        }
    }
}

#[test]
fn a_refused_batch_changes_no_board() {
    let (mut boards, mut legal) = ([Board::START; 3], [Bitboard::EMPTY; 3]);
    for bad in [Move::Pass, Square::A1.into(), Square::D4.into()] {
        let refusal = batch::play(&mut boards, &[Square::F5.into(), bad, bad], &mut legal);
        assert!(matches!(refusal, Err(BatchError::IllegalMove { index: 1, .. })), "{refusal:?}");
    }
    let short = batch::play(&mut boards, &[Square::F5.into(); 3], &mut legal[..2]).unwrap_err();
    assert_eq!(short.to_string(), "the boards need a slice of length 3, not 2");
    assert!(batch::planes(&boards, &mut [0u8; 192]).is_err());
    assert_eq!(boards, [Board::START; 3]);

    let mut positions = [Position::START; 2];
    let refusal = batch::step(&mut positions, &[Square::F5.into(), Move::Pass], &mut [None; 2]);
    assert_eq!(
        refusal.unwrap_err().to_string(),
        "board 1: pass is illegal: there is a move to play"
    );
    assert_eq!((positions, Move::from_action(65)), ([Position::START; 2], None));
}

#[test]
fn a_board_prints_as_a_grid_and_a_position_as_a_line() {
    assert_eq!(Board::START.to_string().lines().nth(4), Some("4  - - . O X - - - "));
    assert_eq!(format!("{:#}", Game::new().position()).len(), 66);
}
