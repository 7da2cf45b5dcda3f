//! Tables of games and of positions.

use proptest::prelude::*;
use reversi_formats::{PositionRows, Reader, Tags};

use crate::{
    files::{only, read},
    inputs::{names, open},
    support::{any_game, seeded},
};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn our_own_table_reads_back_as_its_positions(game in any_game()) {
        let table = format!("{}\n{}", PositionRows::HEADER, PositionRows::new(1, &game, &Tags::default()));
        let found = Reader::new(table.as_bytes()).map(|entry| entry.expect(&table).record.position());
        let rows = game.positions().filter(|position| !position.board().is_over());
        prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(rows));
    }
}

#[test]
fn a_short_row_keeps_its_names_and_a_long_one_is_named() {
    let rows = open("short-row.csv");
    assert_eq!([names(&rows[0]), names(&rows[1])], [["Ada", "Ben", "", ""], ["Cy", "Di", "", ""]]);
    let results = read("moves,black,white\nf5d6,North, Ada,Ben\nf5f6\nc4,Cy,Di");
    assert!(
        results[0].starts_with("line 2: this row has more cells") && results[1..] == ["f5f6", "c4"]
    );
}

#[test]
fn a_quote_that_stays_open_costs_only_its_row() {
    let results = read("moves,note\nf5d6,\"12 board\nf5f6,ok\nc4,\"fine\"");
    assert!(results[0].contains("opens a quote") && results[1..] == ["f5f6", "c4"], "{results:?}");
}

#[test]
fn numbers_of_players_are_names() {
    let rows = open("numeric-players.csv");
    assert_eq!([names(&rows[0]), names(&rows[1])], [["12", "45", "", ""], ["7", "3", "", ""]]);
    assert!(rows.iter().all(|row| row.tags.result.is_none() && row.warning.is_none()));
    assert_eq!(names(&only("black,white,moves\n12,45,f5d6")), ["12", "45", "", ""]);
    assert_eq!(names(&only("black,white,moves\n13,0,e6f4e3f6g5d6e7f5c5")), [""; 4]);
}
