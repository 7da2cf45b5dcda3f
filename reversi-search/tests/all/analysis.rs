//! Judging games, against plain alpha-beta.

use proptest::prelude::*;
use reversi_core::{Board, Color, Game, Position};
use reversi_search::{Cancel, Limits, Searcher, analysis::Analysis, reference};

use crate::support::*;

fn play_on(board: Board, choices: &[usize]) -> Game {
    let mut game = Game::from_position(Position::new(board, Color::Black));
    for choice in choices {
        let moves = Vec::from_iter(game.board().legal_moves());
        if !moves.is_empty() {
            game.play(moves[choice % moves.len()]).unwrap();
        }
    }
    game
}

fn analyze(game: &Game, limits: &Limits) -> Analysis {
    Analysis::of(
        game,
        &mut Searcher::with_options(FULL_WIDTH, &small_table()).unwrap(),
        limits,
        |_| {},
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_losses_add_up_to_the_result(board in played_board(9..=9), choices: [usize; 18]) {
        let game = play_on(board, &choices);
        let analysis = analyze(&game, &Analysis::default_limits(&game));
        for judged in analysis.moves() {
            let before = judged.position().board();
            prop_assert!(judged.is_exact());
            prop_assert_eq!(judged.best().score().to_fixed(1), brute_force(before));
            for scored in [judged.played(), judged.best()] {
                prop_assert_eq!(scored.score().to_fixed(1), -brute_force(before.play(scored.played()).unwrap()));
            }
        }
        let [black, white] = [Color::Black, Color::White].map(|color| analysis.summary(color).loss as i32);
        prop_assert_eq!(brute_force(board) - black + white, game.position().final_score(Color::Black).get());
    }

    #[test]
    fn a_bad_move_gets_its_true_midgame_score(board in played_board(20..=50), choice: usize) {
        for judged in analyze(&play_on(board, &[choice]), &Limits::default().with_depth(5)).moves() {
            let after = board.play(judged.played().played()).unwrap();
            prop_assert_eq!(judged.played().score(), -reference::alpha_beta(&FULL_WIDTH, after, 4).score());
            prop_assert_eq!(judged.best().score(), reference::alpha_beta(&FULL_WIDTH, board, 5).score());
        }
    }

    #[test]
    fn any_limit_leaves_every_move_judged(choices: [usize; 70], nodes in 0..3000u64) {
        let game = play_on(Board::START, &choices);
        let plies = analyze(&game, &Limits::default().with_nodes(nodes)).moves().len() as u32;
        prop_assert_eq!(plies, 60 - game.board().empties().count());
    }
}

#[test]
fn cancelling_keeps_the_moves_that_were_finished() {
    let (game, cancel) = (play_on(Board::START, &[1; 10]), Cancel::new());
    let limits = Limits::default().with_depth(3).with_cancel(cancel.clone());
    let mut searcher = Searcher::new(FULL_WIDTH).unwrap();
    let analysis = Analysis::of(&game, &mut searcher, &limits, |judged| {
        if judged.ply() == 8 {
            cancel.cancel();
        }
    });
    assert_eq!(Vec::from_iter(analysis.moves().iter().map(|judged| judged.ply())), [8, 9, 10]);
}
