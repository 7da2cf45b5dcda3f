//! Judging games, against plain alpha-beta.

use proptest::prelude::*;
use reversi_core::{Board, Color, Game, Outcome, Position, Rules, Score, evaluator, sized};
use reversi_search::{
    Cancel, Limits, Searcher,
    book::{Book, BookMove},
    reference,
};
use reversi_study::{
    analysis::{Analysis, Review},
    opening::Opening,
};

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
        let analysis = analyze(&game, &Review::default_limits(game.board().size()));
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
    fn every_score_comes_from_a_search_the_book_or_the_next_position(choices in prop::collection::vec(0..99usize, 80), depth in 1..4u32, has_book: bool) {
        let game = play_on(Board::START, &choices);
        let book = if has_book { Book::bundled() } else { Book::default() };
        let review = Review::new(Limits::default().with_depth(depth).with_exact_from(8)).with_book(book.clone());
        let mut searcher = Searcher::with_options(FULL_WIDTH, &small_table()).unwrap();
        let mut searched = Vec::new();
        let search = |board, limits: &_| {
            let report = searcher.search(board, limits);
            searched.extend(report.moves().iter().map(|scored| (board, scored.played(), scored.score())));
            report
        };
        let analysis = review.of(&game, search, |_| {});

        let moves = analysis.moves();
        for (index, judged) in moves.iter().enumerate() {
            let (board, played, best) = (judged.position().board(), judged.played(), judged.best());
            let in_book = |played| {
                let reached = board.play(played).unwrap().canonical().0;
                let is_it = |choice: &BookMove| board.play(choice.square()).unwrap().canonical().0 == reached;
                book.moves(board).into_iter().find(is_it).map(|choice| choice.value())
            };
            let following = match moves.get(index + 1) {
                Some(next) if next.color() == judged.color() => next.best().score(),
                Some(next) => -next.best().score(),
                None => game.position().final_score(judged.color()).into(),
            };
            prop_assert_eq!(played.score(), in_book(played.played()).unwrap_or(following));
            if best.played() != played.played() {
                let was_searched = searched.contains(&(board, best.played(), best.score()));
                prop_assert!(was_searched || in_book(best.played()) == Some(best.score()));
            }
        }
        prop_assert_eq!((moves[0].loss(), moves[0].is_losing_move()), (Score::ZERO, false));

        let losing = Vec::from_iter(moves.iter().filter(|judged| judged.is_losing_move()));
        match game.position().outcome().unwrap() {
            Outcome::Draw => prop_assert!(losing.is_empty()),
            Outcome::Win(winner) => {
                prop_assert_eq!((losing.len(), losing[0].color()), (1, !winner));
                prop_assert!(moves[losing[0].ply()..].iter().all(|judged| judged.color() == winner || judged.best().score() < Score::ZERO));
                prop_assert!(losing[0].loss() > Score::ZERO || losing[0].is_exact());
            }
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

#[test]
fn an_unfinished_game_has_no_losing_move_and_its_first_moves_can_be_skipped() {
    let game = play_on(Board::START, &[1; 12]);
    let review = Review::new(Limits::default().with_depth(3)).with_skipped(8);
    let mut searcher = Searcher::new(FULL_WIDTH).unwrap();
    let analysis = review.of(&game, |board, limits| searcher.search(board, limits), |_| {});
    assert_eq!(Vec::from_iter(analysis.moves().iter().map(|judged| judged.ply())), [9, 10, 11, 12]);
    assert!(analysis.is_whole() && analysis.losing_move().is_none());
}

#[test]
fn a_game_on_the_smallest_board_is_solved_throughout() {
    let mut game = Game::from_position(sized::Position::start_sized(sized::Size::new(4).unwrap()));
    while let Some(played) = game.board().legal_moves().last() {
        game.play(played).unwrap();
    }
    let blind = evaluator::from_fn(|_: &sized::Board| Score::ZERO);
    let mut searcher = reversi_search::sized::Searcher::new(blind).unwrap();
    let review = Review::new(Review::default_limits(game.board().size()));
    let analysis = review.of(&game, |board, limits| searcher.search(board, limits), |_| {});

    fn minimax(board: sized::Board) -> i32 {
        board.steps().map(|step| -minimax(*step.after())).max().unwrap_or(board.final_score().get())
    }
    for judged in analysis.moves() {
        assert!(judged.is_exact());
        assert_eq!(judged.best().score().to_fixed(1), minimax(judged.position().board()));
    }
}

#[test]
fn an_opening_has_its_name_under_symmetry_and_transposition() {
    let name = |moves: &str| Opening::of_game(&moves.parse::<Game>().unwrap()).map(Opening::name);
    for tiger in ["f5d6c3d3c4", "f5d6c4d3c3", "c4e3f6e6f5", "f5d6c3d3c4g5"] {
        assert_eq!(name(tiger), Some("Tiger"), "{tiger}");
    }
    assert_eq!(name("f5"), None);
}
