//! Books against a plain minimax and the exact solver, and their files.

use std::fs;

use reversi_core::{Board, Color, Game, Move, Position, Rules, Score, Square, Symmetry};
use reversi_eval::{AnyEvaluator, Linear};
use reversi_lab::{
    FileError,
    arena::random_openings,
    book::{Author, BookFile, GameCounts},
};
use reversi_search::{
    Cancel, Limits, Searcher,
    book::{Book, BookPlayer, FormatError},
    player::{NewGame, Player, SearchPlayer, Turn},
    reference::alpha_beta,
};

use crate::support::any;

const DEPTH: u32 = 3;

fn fitted() -> AnyEvaluator {
    Linear::fitted().into()
}

pub(crate) fn author(threads: usize) -> Author<AnyEvaluator> {
    Author::new(fitted(), Limits::default().with_depth(DEPTH), threads).unwrap()
}

pub(crate) fn game(transcript: &str) -> Game {
    transcript.parse().unwrap()
}

pub(crate) fn book_of(games: impl IntoIterator<Item = Game>) -> Book {
    let (mut book, mut counts) = (Book::default(), GameCounts::default());
    games.into_iter().for_each(|game| counts.add(&game, 60));
    author(2).add(&mut book, &counts, 1, |_| {});
    book
}

pub(crate) fn random_games(count: usize, moves: u32, seed: u64) -> Vec<Game> {
    random_openings(Position::START, moves, seed).take(count).collect()
}

/// Follows every move that is in the book, and searches every other.
fn minimax(book: &Book, board: Board) -> Score {
    let value = |step: reversi_core::Step| match book.value(*step.after()) {
        Some(_) => -minimax(book, *step.after()),
        None => -alpha_beta(&Linear::fitted(), *step.after(), DEPTH - 1).score(),
    };
    board.steps().map(value).max().unwrap()
}

fn engine(evaluator: AnyEvaluator, depth: u32) -> impl Player {
    SearchPlayer::new(Searcher::new(evaluator).unwrap(), Limits::default().with_depth(depth))
}

fn play(players: [&mut dyn Player; 2], mut game: Game) -> Game {
    let mut players = players;
    players.iter_mut().for_each(|player| player.start_game(&NewGame::default()).unwrap());
    while !game.board().is_over() {
        let player = &mut players[game.position().turn() as usize];
        let square = Turn::new(&game).map(|turn| player.choose(&turn).unwrap());
        game.play(square.map_or(Move::Pass, Move::Place)).unwrap();
    }
    game
}

#[test]
fn an_engine_that_learns_a_lost_game_does_not_play_it_again() {
    let mut book = Book::default();
    let meet = |book: &Book| {
        let mut learner = BookPlayer::new(book.clone(), engine(fitted(), DEPTH));
        play([&mut learner, &mut engine(AnyEvaluator::default(), 6)], game("f5"))
    };
    let lost = meet(&book);
    assert!(lost.position().final_score(Color::Black).get() < 0);
    assert_eq!(meet(&book), lost);

    author(1).learn(&mut book, &lost);
    let again = meet(&book);
    let same = lost.history().iter().zip(again.history()).take_while(|(a, b)| a == b).count();
    let (position, old_move) = lost.history()[same];
    assert_eq!(position.turn(), Color::Black);
    // It is no tie that is broken another way: the old move now looks worse.
    let moves = book.moves(position.board());
    let old = moves.iter().find(|choice| Move::Place(choice.square()) == old_move).unwrap();
    assert!(old.value() < moves[0].value());
}

#[test]
fn values_are_those_of_minimax_through_passes_and_transpositions() {
    // Black must pass after the eighth move.
    let with_pass = game("d3c3b3b2f5a3a1c1e3");
    assert!(with_pass.moves().any(|played| played == Move::Pass));
    let mut book = book_of(random_games(30, 5, 1).into_iter().chain([with_pass.clone()]));
    while book.len() < 200 {
        author(2).grow(&mut book);
    }
    assert_eq!(book.check(), []);
    for &(position, _) in with_pass.history() {
        assert_eq!(book.value(position.board()), Some(minimax(&book, position.board())));
    }
}

#[test]
fn a_learned_ending_has_its_exact_value() {
    let (mut solver, mut passes) = (Searcher::new(fitted()).unwrap(), 0);
    for opening in random_games(10, 50, 2) {
        let start = Game::from_position(opening.position());
        let ending = play([&mut engine(fitted(), 1), &mut engine(fitted(), 1)], start);
        let mut book = Book::default();
        Author::new(fitted(), Limits::default(), 1).unwrap().learn(&mut book, &ending);
        for &(position, played) in ending.history() {
            passes += u32::from(played == Move::Pass);
            assert_eq!(
                book.value(position.board()),
                Some(solver.search(position.board(), &Limits::default()).score())
            );
        }
    }
    assert!(passes > 0);
}

#[test]
fn images_and_move_orders_are_one_position() {
    let book = book_of(["f5d6c3d3c4", "e6f4c3c4d3", "f5d6c4d3c3"].map(game));
    assert_eq!(book.len(), 8);
    let board = game("f5d6c3d3").position().board();
    for symmetry in Symmetry::ALL {
        let describe = |board, symmetry| {
            let moves = book.moves(board).into_iter();
            let mut moves = Vec::from_iter(
                moves.map(|m| (m.square().transform(symmetry), m.value(), m.games())),
            );
            moves.sort();
            moves
        };
        assert_eq!(
            describe(board.transform(symmetry), Symmetry::Identity),
            describe(board, symmetry)
        );
    }
    let games = book
        .moves(board)
        .into_iter()
        .find(|choice| choice.square() == Square::C4)
        .and_then(|c| c.games());
    assert_eq!(games, Some(3));
}

#[test]
fn rare_positions_are_left_out_and_a_cancelled_build_counts_nothing() {
    let (mut book, mut counts, cancel) = (Book::default(), GameCounts::default(), Cancel::new());
    ["f5d6c3d3c4f4f6f3e6e7", "f5d6c3d3c4f4f6f3e6g6", "f5f6"]
        .iter()
        .for_each(|line| counts.add(&game(line), 20));
    author(1).with_cancel(cancel.clone()).add(&mut book, &counts, 2, |left| {
        if left == 1 {
            cancel.cancel();
        }
    });
    // The first step was complete.
    assert_eq!((book.len(), book.check()), (8, vec![]));
    author(1).add(&mut book, &counts, 2, |_| {});
    assert_eq!(book.len(), 10);
    assert_eq!(book.moves(Board::START)[0].games(), Some(3));
}

#[test]
fn merging_and_exporting_lose_nothing() {
    let (first, second) = (random_games(20, 6, 3), random_games(20, 6, 4));
    let mut merged = book_of(first.clone());
    author(1).merge(&mut merged, &book_of(second.clone()), |_| {});
    let whole = book_of([first, second].concat());
    assert_eq!((merged.len(), merged.check()), (whole.len(), vec![]));
    assert_eq!(merged.moves(Board::START), whole.moves(Board::START));

    let rebuilt = book_of(whole.lines(Position::START));
    assert_eq!(
        (rebuilt.len(), rebuilt.value(Board::START)),
        (whole.len(), whole.value(Board::START))
    );
}

#[test]
fn growth_repeats_on_any_threads_and_favours_good_lines() {
    let grown = |threads| {
        let (mut book, author) = (Book::default(), author(threads));
        while book.len() < 150 {
            author.grow(&mut book);
        }
        book
    };
    let book = grown(1);
    assert_eq!(book, grown(3));
    let board = game("f5").position().board();
    let lines_after =
        |square| book.lines(Position::new(board.play(square).unwrap(), Color::Black)).count();
    let moves = book.moves(board);
    assert!(lines_after(moves[0].square()) > lines_after(moves[moves.len() - 1].square()));
}

#[test]
fn growth_from_a_line_stays_below_it_and_flows_back() {
    let (line, mut book) = (game("f5f4e3f6"), book_of([game("f5d6c3")]));
    let elsewhere = |book: &Book| Vec::from_iter(book.lines(game("f5d6").position()));
    let (before, author) = (elsewhere(&book), author(2).with_lines([&line]));
    while book.len() < 60 {
        author.grow(&mut book);
    }
    assert_eq!((elsewhere(&book), book.check()), (before, vec![]));
    let below = book_of(book.lines(line.position()));
    // The others are the start, f5, and two more of each line.
    assert_eq!(below.len(), book.len() - 6);
    assert_eq!(book.value(Board::START), Some(minimax(&book, Board::START)));
}

#[test]
fn deepening_adds_nothing_and_ends_with_the_deeper_values() {
    let lines = random_games(10, 4, 6);
    let deeper = Author::new(fitted(), Limits::default().with_depth(DEPTH + 2), 2).unwrap();
    let mut book = book_of(lines.clone());
    assert_eq!(author(1).deepen(&mut book), 0);
    while deeper.deepen(&mut book) > 0 {}

    let mut expected = Book::default();
    lines.iter().for_each(|line| deeper.learn(&mut expected, line));
    assert_eq!((book.len(), book.check()), (expected.len(), vec![]));
    for position in lines.iter().flat_map(Game::positions) {
        assert_eq!(book.value(position.board()), expected.value(position.board()));
    }
}

#[test]
fn only_a_line_near_a_draw_is_played_out() {
    let (mut played_out, mut left_alone) = (0, 0);
    for opening in random_games(80, 48, 7) {
        let (line, mut book) = (Game::from_position(opening.position()), Book::default());
        let author = author(1).with_lines([&line]);
        author.learn(&mut book, &line);
        let is_close = book.value(line.board()).unwrap().discs().abs() <= 2.0;
        assert_eq!(author.play_out(&mut book) > 0, is_close);
        if is_close {
            let end = book.lines(line.position()).next().unwrap().board();
            assert!(end.empties().count() <= DEPTH + 1);
        }
        *if is_close { &mut played_out } else { &mut left_alone } += 1;
    }
    assert!(played_out > 0 && left_alone > 0);
}

#[test]
fn variety_is_a_budget_for_the_whole_game() {
    let book = book_of(random_games(300, 6, 5));
    let given_up = |variety, seed| {
        let (mut game, mut lost) = (Game::new(), 0.0);
        while let Some(choice) = book.choose(&game, Score::from_discs(variety), seed) {
            if game.position().turn() == Color::White {
                lost += book.value(game.board()).unwrap().discs() - choice.value().discs();
            }
            game.play(choice.square()).unwrap();
        }
        lost
    };
    let most = |variety| (0..200).map(|seed| given_up(variety, seed)).fold(0.0, f64::max);
    assert_eq!(most(0.0), 0.0);
    assert!((1.0..3.001).contains(&most(3.0)));
}

#[test]
fn a_check_finds_what_an_unfinished_edit_leaves() {
    let mut book = book_of([game("f5")]);
    let board = game("f5").position().board();
    let exit = board.play(book.moves(board)[0].square()).unwrap();
    let finding =
        book.examine(exit, &mut Searcher::new(fitted()).unwrap(), &Limits::default().with_depth(1));
    let mut editor = book.edit();
    editor.insert(finding.unwrap());
    assert_eq!(editor.outdated(), [Book::key(board).unwrap()]);
    drop(editor);
    assert!(book.check()[0].to_string().ends_with("its best move out of the book is unknown"));
}

#[test]
fn every_cut_or_changed_byte_is_noticed() {
    let book = book_of([game("f5d6c3")]);
    let bytes = book.to_bytes();
    assert_eq!(Book::read(&bytes[..]).unwrap(), book);
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 0x40;
        assert!(Book::read(&changed[..]).is_err() && Book::read(&bytes[..index]).is_err());
    }
    let newer = [&bytes[..8], &[2], &bytes[9..]].concat();
    assert!(matches!(Book::read(&newer[..]), Err(FormatError::UnknownVersion { version: 2, .. })));
    assert!(matches!(Book::read(&bytes[..30]), Err(FormatError::Truncated)));
}

#[test]
fn a_file_has_one_writer_and_is_never_opened_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.book");
    let (file, empty) = BookFile::open(&path).unwrap();
    assert!(empty.is_empty() && matches!(BookFile::open(&path), Err(FileError::InUse { .. })));
    file.save(&book_of([game("f5")])).unwrap();
    drop(file);
    assert_eq!(BookFile::open(&path).unwrap().1.len(), 2);

    fs::write(&path, "my notes").unwrap();
    assert!(
        BookFile::open(&path)
            .unwrap_err()
            .to_string()
            .ends_with("mine.book: this is not an opening book")
    );
}

#[test]
fn only_a_proof_marks_a_position_as_solved() {
    let position = random_games(1, 44, 5).remove(0).position();
    let empties = position.board().empties().count();
    let depth_with = |limits: Limits| {
        let (mut book, evaluator) = (Book::default(), any(reversi_eval::Patterns::bundled()));
        Author::new(evaluator, limits, 1).unwrap().learn(&mut book, &Game::from_position(position));
        book.moves(position.board())[0].depth()
    };
    let shallow = Limits::default().with_depth(2);
    assert_eq!(depth_with(shallow.clone().with_exact_from(empties)), empties);
    assert_eq!(depth_with(shallow.with_selective_from(empties)), empties - 1);
}

#[test]
fn a_book_stays_whole_wherever_its_growth_is_cancelled() {
    let mut book = book_of([game("f5d6")]);
    for micros in (0..20).map(|step| 300 * step) {
        let cancel = Cancel::new();
        let author = author(2).with_cancel(cancel.clone());
        std::thread::scope(|scope| {
            scope.spawn(|| while author.grow(&mut book) > 0 {});
            std::thread::sleep(std::time::Duration::from_micros(micros));
            cancel.cancel();
        });
        assert_eq!(book.check(), []);
    }
}
