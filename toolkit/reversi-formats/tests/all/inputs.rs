//! Files as other programs and people write them, and text that could be misread.

use std::{io, path::Path};

use reversi_core::Color;
use reversi_formats::{Ending, Entry, Format, GameResult, Reader, Warning, WthorNames};

use crate::files::{only, read};

/// Ends 48-15 with an empty square.
const ONE_EMPTY: &str = "f5f4e3f6g6d6g4h6f7e6c5g3g5h3h7b4h5g8b5f3h4a5e7f2g2f8c4c3h2g7d2e1g1d7e8d8d3c2b3e2h8h1c8b2c7f1a2b1a6c6a3a4a1b6c1a7a8d1b7";

pub(crate) fn open(name: &str) -> Vec<Entry> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name);
    Reader::open(path).unwrap().map(|entry| entry.expect(name)).collect()
}

pub(crate) fn written(entry: &Entry, format: Format) -> String {
    format.display(&entry.record, &entry.tags).to_string()
}

pub(crate) fn names(entry: &Entry) -> [&str; 4] {
    let tags = &entry.tags;
    [&tags.black, &tags.white, &tags.event, &tags.date].map(|name| name.as_deref().unwrap_or(""))
}

#[test]
fn every_sample_has_its_games() {
    for row in include_str!("../inputs/expected.tsv").lines().skip(1) {
        let [name, format, expected, _] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let games = open(name).into_iter().map(|entry| written(&entry, format.parse().unwrap()));
        assert_eq!(Vec::from_iter(games).join(" ").trim_end_matches(';'), expected, "{name}");
    }
}

#[test]
fn no_break_spaces_read_like_plain_ones() {
    let as_pgn = |text: &str| {
        let games = Reader::new(text.as_bytes()).map(|entry| entry.expect(text));
        String::from_iter(games.map(|entry| written(&entry, Format::Pgn))).replace('\u{a0}', " ")
    };
    for text in [
        include_str!("../inputs/bare-fen.fen"),
        include_str!("../inputs/colour-marks.txt"),
        include_str!("../inputs/heading-above.txt"),
        include_str!("../inputs/labelled.txt"),
        include_str!("../inputs/resigned.pgn"),
        include_str!("../inputs/result-words.csv"),
        include_str!("../inputs/xot-variant.pgn"),
    ] {
        assert_eq!(as_pgn(&text.replace(' ', "\u{a0}")), as_pgn(text));
    }
}

#[test]
fn every_sample_has_its_players_and_result() {
    let (black, white) = (GameResult::win(Color::Black), GameResult::win(Color::White));
    let by = |margin| Some(GameResult::from_margin(margin));
    for (name, expected, result) in [
        ("edax-unfinished.ggf", ["north", "south", "Edax", ""], None),
        ("labelled.txt", ["Ada", "Ben", "", "Mon Mar 02 09:15:00 GMT 2026"], None),
        ("quest-ending.json", ["Ada", "Ben", "", ""], Some(black.with_ending(Ending::Resignation))),
        ("quest-startpos.json", ["Ada", "Ben", "", ""], None),
        ("wthor-short-names.wtb", ["North Ada", "South Ben", "Harbour Open", "2026"], by(-12.0)),
        ("sensei-save.sensei.txt", ["Ada North", "Ben South", "Harbour Open", "2026"], by(-18.0)),
        ("trailing-score.txt", [""; 4], by(-12.0)),
        ("sgf-chess-result.sgf", ["ada", "ben", "", ""], Some(white)),
        ("games-csv.csv", [""; 4], Some(white)),
        ("egaroucid-game.json", ["Ada", "Ben", "", "2026-03-04"], None),
        ("signed-moves.txt", [""; 4], by(-12.0)),
    ] {
        let entry = &open(name)[0];
        assert_eq!((names(entry), entry.tags.result), (expected, result), "{name}");
    }
    let unfinished = written(&open("edax-unfinished.ggf")[0], Format::Pgn);
    assert!(unfinished.contains("[Result \"*\"]") && !unfinished.contains("Margin"));
    assert!(written(&open("sgf-chess-result.sgf")[0], Format::Pgn).contains("\"26-38\""));
}

#[test]
fn moves_after_a_label_are_read_and_other_moves_among_words_are_named() {
    for label in
        ["Round 1: ", "Game1 ", "#1 ", "1) ", "棋譜：", "https://x.org/?moves=", "2. Ada - Ben: "]
    {
        assert_eq!(
            read(format!("{label}f5d6c3\nf5f6\n{label}c4")).len(),
            3 - usize::from(label.ends_with('=')),
            "{label}"
        );
        assert_eq!(read(format!("{label}f5d6c3\n{label}f5f6")), ["f5d6c3", "f5f6"], "{label}");
    }
    assert_eq!(read("1. f5d6c3\n2. c4e3f6\n3. f5f6e6"), ["f5d6c3", "c4e3f6", "f5f6e6"]);
    assert_eq!(read("Group C4\nRoom: D3\nf5\n\nSecond game\nd3"), ["f5", "d3"]);
    assert_eq!(read("Game: (;GM[Othello]B[d3];)"), ["d3"]);
    for first in ["fsd6c3", "fsd6 c4 e3", "I played f5 d6 and lost", "Game 1: a1a2", "Black: a1"] {
        let results = read(format!("{first}\nf5f6"));
        assert!(
            results[0].starts_with("line 1, column") && results[1..] == ["f5f6"],
            "{results:?}"
        );
    }
}

#[test]
fn lines_that_are_legal_both_ways_are_told_by_their_neighbours_or_named() {
    let message = "line 1: this is either one game, d3c3c4e3, or 2 games, d3c3 and c4e3; \
                   join the lines, or put a blank line between them";
    assert_eq!(read("d3 c3\nc4 e3\n\nf5"), [message, "f5"]);
    assert_eq!(read("d3 c3\nc4 e3\nc2 b4"), ["d3c3c4e3c2b4"]);
    assert_eq!(read("d3 c3\n\nc4 e3"), ["d3c3", "c4e3"]);
    assert_eq!(read("d3c3\nc4e3\nd3e3"), ["d3c3", "c4e3", "d3e3"]);
    assert_eq!(read("d3e3\nd3c3\nc4e3"), ["d3e3", "d3c3", "c4e3"]);
    assert_eq!(read("A: d3c3\nB: c4e3"), ["d3c3", "c4e3"]);
}

#[test]
fn fields_go_to_the_game_that_they_stand_by() {
    let blacks = |text: &str| {
        Vec::from_iter(Reader::new(text.as_bytes()).map(|entry| entry.unwrap().tags.black.unwrap()))
    };
    assert_eq!(blacks("f5d6\nBlack: a\nNotes: try c4 e3\nf5f6\nBlack: b"), ["a", "b"]);
    assert_eq!(blacks("Black: a\nf5d6\nResult: 1-0\nBlack: b\nMoves: f5f6"), ["a", "b"]);
    assert_eq!(only("f5d6\nBlack disks: 3\nWhite disks: 3").tags.result, None);
}

#[test]
fn a_finished_game_from_a_pipe_is_not_held_back() {
    struct Silent;
    impl io::Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader would wait here")
        }
    }
    for text in ["e6f4e3f6g5d6e7f5c5\n", "e6f4e3f6g5d6e7f5c5\r\n", "f5d6\n\n", "f5d6 1-0\n"] {
        assert!(Reader::new(io::Read::chain(text.as_bytes(), Silent)).next().unwrap().is_ok());
    }
}

#[test]
fn a_table_may_have_any_columns() {
    let table = "Moves;Opening;\"White player\";black_name;Notes;Result\n\
                 f5d6c3;f5d6;\"b; \"\"c\"\"\";a;\"two\nlines\";0-1\n;;;;;\nf5d6a1;f5d6;;;;\n;f5;;;;\nd3;;;;;";
    let entry = Reader::new(table.as_bytes()).next().unwrap().unwrap();
    assert_eq!(names(&entry), ["a", "b; \"c\"", "", ""]);
    assert_eq!(entry.tags.result, Some(GameResult::win(Color::White)));
    let results = read(table);
    assert_eq!([&results[0], &results[3]], ["f5d6c3", "d3"]);
    assert!(results[1].starts_with("line 5, column 5: game 2, move 3: a1"), "{results:?}");
    assert!(results[2].contains("no moves and no position in their column"));
    assert_eq!(read("\"moves\"\n\"f5d6\"\n\"c4\""), ["f5d6", "c4"]);
}

#[test]
fn pgn_tags_may_share_a_line_and_have_curly_quotes() {
    let entry = only("[Event \"x\"] [Black “Ada”] [White \"O'Ben \"B\"\"] 1. f5 d6 2. c3 {\"a\"}");
    assert_eq!(names(&entry), ["Ada", "O'Ben \"B\"", "x", ""]);
    assert_eq!(written(&entry, Format::Transcript), "f5d6c3");
    assert_eq!(
        read("[Event \"x\"] 1. f5\n[Event \"y\"] 1. c4 *\n[Black \"z\"] d3"),
        ["f5", "c4", "d3"]
    );
}

#[test]
fn a_pgn_that_stops_before_its_result_gets_a_warning() {
    let warning = |end: &str| only(&format!("[Result \"34-30\"]\n\n1. f5 d6 2. c3{end}")).warning;
    assert_eq!([warning(""), warning("\n")], [const { Some(Warning::CutShort) }; 2]);
    assert_eq!([warning("\n\n"), warning(" 34-30")], [None, None]);
}

#[test]
fn pgn_is_written_with_the_pass_that_edax_reads() {
    assert!(written(&only("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8c3"), Format::Pgn).contains("9. -- C3"));
}

#[test]
fn a_score_that_leaves_out_the_empty_squares_means_the_same() {
    for text in ["[Result \"48-15\"] @", "[Result \"49-15\"] @", "@ 48-15", "@\nResult: 48:15", "@"]
    {
        assert!(written(&only(&text.replace('@', ONE_EMPTY)), Format::Pgn).contains("\"49-15\""));
    }
}

#[test]
fn values_are_kept_as_their_writers_meant_them() {
    let server = only("(;GM[Othello]TY[s8kr20]KM[2,5];)");
    assert!(written(&server, Format::Ggf).contains("TY[8kr20]KM[2.5]"));
    assert!(written(&only("(;GM[Othello]TY[8r20];)"), Format::Ggf).contains("TY[8r20]RE"));
    assert!(read("(;GM[Othello]KM[two];)")[0].contains("expected a number"));
    assert_eq!(names(&only("(;GM[2]PB[Ada\\\r\nNorth])"))[0], "AdaNorth");

    let legacy = Reader::new(&b"[Black \"\x8a\x96\"]"[..]).next().unwrap().unwrap();
    assert_eq!(names(&legacy)[0], "Š–");
    let players = WthorNames::new(&[[0; 16].as_slice(), &[0x8a; 80]].concat(), &[]);
    let archive = &include_bytes!("../inputs/wthor-short-names.wtb")[..];
    let entry = Reader::new(archive).with_wthor_names(players).next().unwrap().unwrap();
    assert_eq!(names(&entry)[0], "Š".repeat(20));
}

#[test]
fn a_binary_file_gets_one_error() {
    let noise = (0..5000u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8);
    for start in [&b"\x89PNG\r\n\x1a\n"[..], b"%PDF-1.4\n", b"PK\x03\x04"] {
        let results = read(Vec::from_iter(start.iter().copied().chain(noise.clone())));
        assert!(results.len() == 1 && results[0].contains("binary file"), "{results:?}");
    }
    let damaged = read("f5d6\n\0\0\0\0\0\0\0\0\nf5f6");
    assert_eq!([&damaged[0], &damaged[2]], ["f5d6", "f5f6"]);
}

#[test]
fn moves_in_a_notation_that_is_not_read_are_named() {
    for moves in ["F5→D6", r#"["f5","d6"]"#, "f5! d6?", "f5(+0) d6(+0)", "f5/d6"] {
        let results = read(format!("Game 1: {moves}\nGame 2: f5f6"));
        assert!(
            results[0].starts_with("line 1, column") && results[1..] == ["f5f6"],
            "{results:?}"
        );
    }
    assert!(read("Title\nf5d6c3\nWhite d3")[1].starts_with("line 3"));
}

#[test]
fn labels_and_scores_come_in_many_forms() {
    for text in [
        "#2 Cy-Di f5d6",
        "Li vs Xu f5d6",
        "Moves: `f5d6`",
        "f5d6 26 - 38",
        "f5d6,26-38",
        "Event: Round 1 C4\nf5d6\nRound: C4\nWhite: Edax 4.4 d8\nLast move: d6",
    ] {
        assert_eq!(read(text), ["f5d6"]);
    }
    let start = reversi_core::Position::START;
    for label in ["Problem 1:", "1:", "Board:"] {
        assert_eq!(only(&format!("{label} {start}")).record.position(), start);
    }
    for pairs in ["1) f5 f6\n2) e6 f4", "No,Black,White\n1,f5,f6\n2,e6,f4"] {
        assert!(read(pairs)[0].contains("either one game, f5f6e6f4, or 2"), "{pairs}");
    }
    assert_eq!(read("Game 1: d3 c3\nc4 e3\nGame 2: f5 d6\nc3 d3"), ["d3c3c4e3", "f5d6c3d3"]);
    assert_eq!(read("[Black \"a\"]\n1. d3 c3\n\n1. c4 e3"), ["d3c3", "c4e3"]);
}

#[test]
fn results_and_names_stay_with_their_games() {
    let tags =
        |text: &str| Vec::from_iter(Reader::new(text.as_bytes()).map(|entry| entry.unwrap().tags));
    let spaced = tags("Moves: f5d6\n\nResult: 40-24\n\nMoves: f5f6\n\nResult: 20-44\n");
    assert_eq!([0, 1].map(|game| spaced[game].result.unwrap().margin()), [Some(16.0), Some(-24.0)]);
    let headed =
        tags("Ada (B) 3:3 (W) Ben\nf5d6\n\nCy (B) 3:3 (W) Di\nf5f6\nEvent: Cup\nBlack: Ed\nf5f4");
    assert_eq!([0, 1, 2].map(|game| headed[game].black.as_deref().unwrap()), ["Ada", "Cy", "Ed"]);
    assert_eq!([1, 2].map(|game| headed[game].event.as_deref()), [None, Some("Cup")]);

    assert_eq!(only("f5d6\nBlack disks: 0\nWhite disks: 0").tags.result, None);
    assert_eq!(only("e6f4e3f6g5d6e7f5c5 0-64").warning, Some(Warning::OtherWinner));
    assert_eq!(only("e6f4e3f6g5d6e7f5c5 13-0").warning, None);
}

#[test]
fn a_header_holds_whatever_the_first_row_is_like() {
    for first in [
        "Ada,f5d6,",
        "Ada,f5,fsd6",
        "Ada,f5,f5",
        "(guest),,f5,",
        "\"two\nlines\",,f5",
        "Ada, \"f5\", \"f5 1-0\"",
    ] {
        let table = format!("black,opening,moves\n{first}\nCy,c4,c4c3");
        let entries = Vec::from_iter(Reader::new(table.as_bytes()));
        let [_, Ok(second)] = &entries[..] else { panic!("{entries:?}") };
        assert_eq!((names(second)[0], &*written(second, Format::Transcript)), ("Cy", "c4c3"));
    }
    let entry = only("#,year,day,black_name,black,moves,game\n1,2026,4,Ada,26,2,f5d6");
    assert_eq!(
        (names(&entry), entry.tags.result),
        (["Ada", "", "", "2026"], Some(GameResult::from_margin(-12.0)))
    );
}
