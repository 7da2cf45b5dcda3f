//! Diagrams get the side to move that is meant for them, or a message.

use proptest::prelude::*;
use reversi_core::{Color, Position};
use reversi_formats::Reader;

use crate::{
    files::read,
    inputs::open,
    support::{any_game, seeded},
};

fn drawn(position: Position, has_coordinates: bool) -> String {
    let line = position.to_string();
    let rows = (0..8).map(|row| {
        let squares =
            String::from_iter(line[8 * row..][..8].chars().flat_map(|square| [' ', square]));
        if has_coordinates { format!("{}{squares}\n", row + 1) } else { format!("{squares}\n") }
    });
    String::from(if has_coordinates { "  a b c d e f g h\n" } else { "" })
        + &String::from_iter(rows)
}

fn caption(turn: Color, style: usize) -> String {
    match style {
        0 => format!("{turn} to move\n"),
        1 => format!("Problem 7: {turn} to play and win\n"),
        2 => format!("Turn: {turn}\n"),
        _ => format!("{}\n", turn.symbol()),
    }
}

fn some_positions() -> impl Strategy<Value = Vec<Position>> {
    prop::collection::vec(any_game().prop_map(|game| game.position()), 1..5)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn diagrams_keep_their_own_sides(
        positions in some_positions(),
        [is_above, has_coordinates] in any::<[bool; 2]>(),
        style in 0..4usize,
        (within, between) in prop::sample::select(vec![("", ""), ("", "\n"), ("\n", "\n"), ("\n", "\n\n")]),
    ) {
        let file = String::from_iter(positions.iter().map(|&position| {
            let (board, caption) = (drawn(position, has_coordinates), caption(position.turn(), style));
            if is_above { [&caption, within, &board, between].concat() } else { [&board, within, &caption, between].concat() }
        }));
        let found = Reader::new(file.as_bytes()).map(|entry| entry.expect(&file).record.position());
        prop_assert_eq!(Vec::from_iter(found), positions, "{}", file);
    }

    #[test]
    fn a_missing_caption_gives_no_diagram_another_ones_side(
        positions in some_positions(),
        missing in 0..4usize,
        is_above in any::<bool>(),
    ) {
        let file = String::from_iter(positions.iter().enumerate().map(|(index, &position)| {
            let caption = if index == missing { String::new() } else { caption(position.turn(), 0) };
            let board = drawn(position, true);
            if is_above { caption + &board + "\n" } else { board + &caption + "\n" }
        }));
        let entries = Vec::from_iter(Reader::new(file.as_bytes()));
        prop_assert_eq!(entries.len(), positions.len());
        for (entry, position) in entries.into_iter().zip(positions) {
            // A side that cannot move is not guessed.
            let found = entry.ok().filter(|_| !position.board().legal_squares().is_empty());
            prop_assert!(found.is_none_or(|entry| entry.record.position() == position), "{}", file);
        }
    }
}

#[test]
fn headings_go_with_the_diagrams_below_them() {
    let turns = open("heading-above.txt").into_iter().map(|entry| entry.record.position().turn());
    assert_eq!(Vec::from_iter(turns), [Color::White, Color::Black, Color::White]);
}

#[test]
fn captions_that_do_not_fit_are_named() {
    let board = drawn(Position::START, true);
    assert!(read(format!("Black to move\n{board}White to move"))[0].contains("to both sides"));
    let mixed = read(format!("Black to move\n{board}\n{board}White to move"));
    assert!(mixed[0].ends_with(" X;") && mixed[1].contains("above some diagrams"), "{mixed:?}");
}

#[test]
fn marks_of_legal_squares_do_not_become_discs() {
    let diagram = include_str!("../inputs/star-marks.txt");
    let line = "-------------------*------*OX------XO*------*------------------- X";
    for text in [diagram, line] {
        assert!(
            matches!(&read(text)[..], [message] if message.contains("one symbol for each colour"))
        );
    }
}

#[test]
fn a_board_without_its_side_is_told_to_add_one() {
    let messages = read(include_str!("../inputs/board-score.txt"));
    assert!(messages.len() == 3 && messages.iter().all(|message| message.contains("add X or O")));
}

#[test]
fn odd_estimates_are_kept() {
    let scores = open("odd-estimate.obf").into_iter().map(|entry| match entry.record {
        reversi_core::record::Record::Problem(problem) => problem.score().unwrap().get(),
        game => panic!("{game:?}"),
    });
    assert_eq!(Vec::from_iter(scores), [5, -3, -3]);
}
