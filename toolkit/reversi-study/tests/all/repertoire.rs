//! Taking a repertoire from a book, and drilling it.

use std::collections::HashSet;

use reversi_core::{Color, Game, Move, Score, Square};
use reversi_search::book::Book;
use reversi_study::repertoire::{Attempt, Drill, Excerpt, Repertoire};

fn game(transcript: &str) -> Game {
    transcript.parse().unwrap()
}

fn repertoire(side: Color, lines: &[&str]) -> Repertoire {
    let mut repertoire = Repertoire::new(side);
    lines.iter().for_each(|line| repertoire.add(&game(line)));
    repertoire
}

/// Answers with these squares, and lets the opponent move before each.
fn answer(drill: &mut Drill, squares: &[Square]) -> Option<Attempt> {
    squares.iter().fold(None, |_, &square| {
        while drill.let_opponent_move().is_some() {}
        Some(drill.play(square).unwrap())
    })
}

#[test]
fn an_excerpt_has_one_best_move_for_its_side_and_every_good_reply() {
    let (book, max_loss) = (Book::bundled(), Score::from_discs(3.0));
    let excerpt = Excerpt::default().with_side(Color::Black).with_max_loss(max_loss).with_moves(9);
    let lines = Vec::from_iter(excerpt.lines(&book, &game("f5")));
    let steps = || lines.iter().flat_map(|line| &line.history()[1..]);
    let key = |position: reversi_core::Position, played: Move| {
        Book::key(position.play(played).unwrap().board())
    };
    assert!(lines.len() > 5 && lines.iter().all(|line| line.moves().count() <= 9));
    for &(position, _) in steps() {
        let is_here = |&&(other, _): &&(reversi_core::Position, Move)| {
            Book::key(other.board()) == Book::key(position.board())
        };
        let taken: HashSet<_> = steps().filter(is_here).map(|&(from, to)| key(from, to)).collect();
        let moves = book.moves(position.board());
        let within = |loss| {
            let good = moves.iter().filter(|it| moves[0].value() - it.value() <= loss);
            HashSet::from_iter(good.map(|it| key(position, it.square().into())))
        };
        match position.turn() {
            Color::Black => assert!(taken.len() == 1 && taken.is_subset(&within(Score::ZERO))),
            Color::White => assert_eq!(taken, within(max_loss)),
        }
    }
}

#[test]
fn mirrors_transpositions_and_last_replies_are_one_line() {
    let same = ["f5d6c3d3c4", "e6f4c3c4d3", "f5d6c4d3c3", "f5d6c3d3c4f4", "f5d6c3"];
    assert_eq!(repertoire(Color::Black, &same).line_count(), 1);
    assert_eq!(repertoire(Color::Black, &[same[0], "f5f6e6"]).line_count(), 2);
    assert!(Drill::new(repertoire(Color::White, &["f5"]), 1).is_none());
}

#[test]
fn a_mirrored_move_is_right_and_the_opponent_follows_it() {
    let mut drill = Drill::new(repertoire(Color::Black, &["f5d6c3d3c4"]), 1).unwrap();
    assert_eq!(answer(&mut drill, &[Square::E6, Square::C3, Square::D3]), Some(Attempt::Right));
    assert_eq!(drill.game(), &game("e6f4c3c4d3"));
    assert!(drill.is_line_over() && drill.lines_done_at_once() == 1 && !drill.next_line());
}

#[test]
fn a_slip_ends_the_line_and_the_line_comes_back() {
    let mut drill = Drill::new(repertoire(Color::Black, &["f5d6c3", "f5f6e6"]), 1).unwrap();
    assert!(drill.play(Square::A1).is_err() && !drill.is_line_over());
    let slip = answer(&mut drill, &[Square::F5, Square::C5]);
    assert_eq!(slip, Some(Attempt::Slip { answer: Square::C3 }));
    assert_eq!(drill.play(Square::C3), Ok(Attempt::OutOfTurn));

    for (done, last) in [(1, Square::E6), (2, Square::C3)] {
        assert!(drill.next_line());
        assert_eq!(answer(&mut drill, &[Square::F5, last]), Some(Attempt::Right));
        assert_eq!(drill.lines_done(), done);
    }
    assert!(!drill.next_line() && drill.lines_done_at_once() == 1);
    let misses = Vec::from_iter(drill.misses().map(|miss| (miss.game.clone(), miss.answer)));
    assert_eq!(misses, [(game("f5d6"), Square::C3)]);
}

#[test]
fn either_of_two_moves_is_right_until_its_lines_are_done() {
    let mut drill = Drill::new(repertoire(Color::White, &["f5d6", "f5f6"]), 1).unwrap();
    assert_eq!(answer(&mut drill, &[Square::F6]), Some(Attempt::Right));
    assert!(drill.next_line());
    assert_eq!(answer(&mut drill, &[Square::F6]), Some(Attempt::AlreadyDone));
    assert_eq!(answer(&mut drill, &[Square::D6]), Some(Attempt::Right));
    assert_eq!(drill.lines_done_at_once(), 2);
}

#[test]
fn a_pass_is_made_for_either_side() {
    // Black must pass after c1.
    let line = "d3c3b3b2f5a3a1c1e3f2";
    let squares = |side| {
        let game = game(line);
        let own = game.history().iter().filter(|(position, _)| position.turn() == side);
        Vec::from_iter(own.filter_map(|(_, played)| played.square()))
    };
    for side in [Color::Black, Color::White] {
        let mut drill = Drill::new(repertoire(side, &[line]), 1).unwrap();
        assert_eq!(answer(&mut drill, &squares(side)), Some(Attempt::Right));
        assert_eq!(drill.lines_done_at_once(), 1);
    }
}
