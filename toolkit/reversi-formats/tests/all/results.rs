//! A record has the result that its source gives, and keeps it in every format.

use reversi_core::Color;
use reversi_formats::{Ending, Entry, Format, GameResult, PositionRows, Reader, Warning};

use crate::{
    files::{only, read},
    inputs::{names, open, written},
};

fn converted(entry: &Entry) -> [Entry; 3] {
    [Format::Ggf, Format::Pgn, Format::Sgf].map(|format| only(&written(entry, format)))
}

#[test]
fn results_in_words_are_read() {
    let results =
        |name| Vec::from_iter(open(name).into_iter().map(|entry| entry.tags.result.unwrap()));
    let [black, white] = [Color::Black, Color::White].map(GameResult::win);
    let [draw, twelve] = [0.0, 12.0].map(GameResult::from_margin);
    assert_eq!(
        results("result-words.csv"),
        [white, draw, black.with_ending(Ending::Resignation), twelve]
    );
    assert_eq!(results("winner.csv"), [white, white]);
    for text in [
        "black_discs,white_discs,moves\n38.0,26.0,f5d6",
        "f5d6 +12",
        "f5d6\nResult: Black wins by 12",
        "f5d6 Tiger 38-26",
    ] {
        assert_eq!(only(text).tags.result, Some(twelve), "{text}");
    }
}

#[test]
fn values_that_are_not_understood_are_named() {
    for (text, value) in [
        ("result,moves\nmaybe,f5d6", "result \"maybe\""),
        ("winner,moves\n2,f5d6", "winner \"2\""),
        ("f5d6\nBlack discs: many", "count of discs \"many\""),
        ("[Result \"won\"]\n1. f5 *", "result \"won\""),
        ("[Termination \"storm\"]\n1. f5 *", "termination \"storm\""),
        ("[Variant \"rolit\"]\n1. f5 *", "variant \"rolit\""),
        ("(;GM[Othello]TI[long]B[f5];)", "clock \"long\""),
        (r#"[{"m":"f5"},{"s":"ADJOURNED"}]"#, "result \"ADJOURNED\""),
    ] {
        let entry = only(text);
        assert!(entry.warning.unwrap().to_string().contains(value), "{text}");
        assert_eq!(entry.tags.result, None);
    }
    for text in ["[Result \"1-0\"]\n1. f5 0-1", "result,winner,moves\n40-24,white,f5"] {
        assert_eq!(only(text).warning, Some(Warning::TwoResults));
    }
    let both = only("result,komi,moves\nmaybe,some,f5d6").warning;
    assert!(matches!(both, Some(Warning::Several(all)) if all.len() == 2));
    assert!(read("[Variant \"anti\"]\n1. f5 *")[0].contains("anti game"));
}

#[test]
fn an_unfinished_game_of_sensei_has_no_result() {
    assert_eq!(open("unfinished.sensei.txt")[0].tags.result, None);
}

#[test]
fn a_win_without_a_margin_gets_none() {
    let win = GameResult::win(Color::Black);
    for (name, result) in [("resigned.pgn", win), ("time.ggf", win.with_ending(Ending::Time))] {
        let entry = &open(name)[0];
        assert_eq!(entry.tags.result, Some(result));
        assert_eq!(converted(entry).map(|again| again.tags.result), [Some(result); 3]);
    }
}

#[test]
fn dealt_moves_survive_conversion() {
    for name in ["xot-variant.pgn", "xot-startpos.json"] {
        let entry = &open(name)[0];
        assert_eq!(converted(entry).map(|again| again.tags.dealt_moves), [8; 3]);
        assert!(written(entry, Format::Pgn).contains("[Variant \"xot\"]"));
    }
    assert_eq!(only("c4c3f5b4b3a3b2f4a5b1").tags.dealt_moves, 0);
}

#[test]
fn the_outcome_in_a_table_heeds_the_komi_and_the_clock() {
    for name in ["komi.ggf", "time.ggf"] {
        let Entry { record, tags, .. } = open(name).remove(0);
        let table = PositionRows::new(1, &record.into_game(), &tags).to_string();
        assert!(table.lines().next().unwrap().ends_with(",black,c4,26,-12,1"), "{name}");
    }
}

#[test]
fn a_saved_match_has_its_players_openings_and_forfeits() {
    let file = r#"{"format":"reversi-match","version":1,"players":["a","b"],"seed":0,"games":4}
        {"game":0,"black":0,"white":1,"moves":"e6f4e3f6g5d6e7f5c5","opening_moves":2,"score":64}
        {"game":1,"black":1,"white":0,"moves":"e6f4e3","opening_moves":2,"score":null,"forfeit":{"color":"white","kind":"time"}}"#;
    assert_eq!(read(file), ["e6f4e3f6g5d6e7f5c5", "e6f4e3"]);
    let last = Reader::new(file.as_bytes()).last().unwrap().unwrap();
    assert_eq!((names(&last), last.tags.dealt_moves), (["b", "a", "", ""], 2));
    assert_eq!(last.tags.result, Some(GameResult::win(Color::Black).with_ending(Ending::Time)));
}
