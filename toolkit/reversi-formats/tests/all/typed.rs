//! Typed games: which lines make a game, and what may stand around the moves.

use reversi_formats::{InputFormat, Reader, Warning};

use crate::{
    files::{only, read},
    inputs::{names, open},
};

#[test]
fn a_slip_on_a_later_line_leaves_no_fragment() {
    assert_eq!(
        read(include_str!("../inputs/slip-on-line-2.txt")),
        [
            "line 2, column 7: game 1, move 34: a8 is illegal: it flips no disc; lines 1 to 2 are read as one game"
        ]
    );
    for text in [
        "f5 d6\nz9 d3\nc4 f4",
        "f5d6\nc3\nc9\nc4",
        "1. f5 d6\n\n2. c3 a1\n\n3. c4 f4",
        "f5 d6 c3 d3\nf4 f6 f3 e6 e7",
    ] {
        assert!(
            matches!(&read(text)[..], [message] if message.starts_with("line")),
            "{:?}",
            read(text)
        );
    }
}

#[test]
fn the_first_games_decide_the_layout_of_the_text() {
    assert_eq!(read("f5 d6\nc3 d3\n\nf5 f6\ne6 f4"), ["f5d6c3d3", "f5f6e6f4"]);
    assert_eq!(read("f5 d6\nf5 f4\n\nf5 f6\ne6 f4"), ["f5d6", "f5f4", "f5f6", "e6f4"]);
    let mixed = read("f5d6\nf5f4\n\nf5d6\nc3d3\n\nc4");
    assert!(
        mixed[2].starts_with("line 4: this game seems to go on") && mixed[3..] == ["c4"],
        "{mixed:?}"
    );
}

#[test]
fn a_blank_line_ends_a_game_unless_it_plainly_goes_on() {
    assert_eq!(read("f5 d6\n\nc3 d3\n\nc4 f4\n# quiet\nf6 f3\n\n"), ["f5d6c3d3c4f4f6f3"]);
    assert_eq!(read("f5 d6\n\nc3").len(), 2);
}

#[test]
fn a_slip_in_a_list_costs_only_its_game() {
    let results = read("f5d6c3d3c4f4f6f3\nf5d6a1d3c4f4f6f3\nf5f6e6f4e3c5c4d3");
    assert!(results.len() == 3 && results[1].starts_with("line 2, column 5: game 2, move 3: a1"));
}

#[test]
fn marks_of_colour_are_checked() {
    for text in ["Bf5 Wd6", "Black: f5\nWhite: d6", "1. black f5, white d6", "黒ｆ５白ｄ６"] {
        assert_eq!(read(text), ["f5d6"], "{text}");
    }
    assert!(read("●f5 ●d6")[0].ends_with("move 2: black plays d6 out of turn"));
}

#[test]
fn a_mirrored_start_is_named() {
    let message = &read(include_str!("../inputs/mirrored-start.txt"))[0];
    assert!(message.contains("move 1: c5 is illegal") && message.contains("mirrored start"));
}

#[test]
fn links_give_their_games() {
    for link in [
        "https://x.org/play/f5d6c3",
        "See https://x.org/?at=2&m=f5+d6%20c3&by=me.",
        "http://x.org/#moves=3&game=f5d6c3",
    ] {
        assert_eq!(read(link), ["f5d6c3"], "{link}");
    }
    assert_eq!(names(&only("https://x.org/#moves=1&black=Ada+N&game=f5"))[0], "Ada N");
    assert!(read("https://x.org/#moves=9&game=f5d6c3")[0].contains("cut short"));
    assert!(read("https://x.org/?a=f5d6&b=f5f6")[0].contains("more than one"));
}

#[test]
fn fields_keep_the_place_that_they_have_at_first() {
    let blacks = |text: &str| {
        let names = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().tags.black);
        Vec::from_iter(names.map(Option::unwrap_or_default))
    };
    assert_eq!(blacks("Black: a\nf5d6\n\nf5f6\nBlack: c\nf5f4"), ["a", "", "c"]);
    assert_eq!(blacks("Black: a\n\nf5d6\n\nf5f6\n\nBlack: c\n\nf5f4"), ["a", "", "c"]);
    assert_eq!(blacks("f5d6\nBlack: a\nf5f6\n\nBlack: b\nf5f4"), ["a", "b", ""]);
    assert!(
        read("Black: a\nf5d6\nBlack: b")[1].starts_with("line 3: no game follows these fields")
    );
    assert!(read("Black: a\n\nBlack: b\nf5d6")[0].starts_with("line 1: no game follows"));
    assert_eq!(names(&open("japanese-fields.txt")[0]), ["北野", "南田", "", ""]);
}

#[test]
fn other_encodings_are_named_or_declared() {
    let entry = &open("sjis-names.pgn")[0];
    assert_eq!(names(entry), ["北野花子", "南田一郎", "港町杯", ""]);
    assert_eq!(entry.warning, Some(Warning::Encoding("Shift_JIS")));
    // The second byte of this name is a backslash.
    let sgf =
        Reader::new(&b"(;GM[2]CA[Shift_JIS]\nPB[\x94\x5c];B[fe])"[..]).next().unwrap().unwrap();
    assert_eq!((names(&sgf)[0], sgf.warning.as_ref()), ("能", None));
    for name in
        ["Müller", "Søren Åberg", "François Lefèvre", "Peña", "João", "Þór", "Éric", "Niccolò"]
    {
        let text = format!("[Black \"{name}\"]\n1. f5 *");
        let latin_1 = Vec::from_iter(text.chars().map(|symbol| symbol as u8));
        assert_eq!(names(&Reader::new(&latin_1[..]).next().unwrap().unwrap())[0], name);
    }
}

#[test]
fn no_move_is_dropped_from_a_saved_game() {
    assert_eq!(read("(;GaMe[2]FF[3]SiZe[8];Black[fe];White[df])"), ["f5d6"]);
    assert!(read("(;GM[2]SZ[8:6];B[fe])")[0].contains("a board of 8 by 8"));
    assert!(read(include_str!("../inputs/moves-dropped.json"))[0].contains("move 1: neither"));
}

#[test]
fn many_records_may_share_a_line() {
    for record in [
        "(;GM[Othello]B[f5];)",
        "Game 1: (;GM[2];B[fe]) ",
        r#"[{"m":"f5"}]"#,
        "[Black \"a\"] 1. f5 * ",
    ] {
        assert_eq!(read(record.repeat(3)), ["f5"; 3], "{record}");
    }
}

#[test]
fn a_named_format_is_the_only_one() {
    let read_as = |format: &str, text: &str| {
        let entries =
            Reader::new(text.as_bytes()).with_format(format.parse::<InputFormat>().unwrap());
        Vec::from_iter(entries.map(|entry| {
            entry.map_or_else(
                |error| error.to_string(),
                |entry| entry.record.into_game().to_string(),
            )
        }))
    };
    assert_eq!(read_as("wrapped", "f5f6\ne6"), ["f5f6e6"]);
    assert_eq!(read_as("transcript", "f5 f6\ne6 f4"), ["f5f6", "e6f4"]);
    assert_eq!(read_as("pgn", "1. f5 {good} d6 (1... f6) 2. c3 *"), ["f5d6c3"]);
    assert_eq!(read_as("sgf", "(;B[fe])"), ["f5"]);
    assert_eq!(read_as("csv", "a,b\n7,f5d6"), ["f5d6"]);
    assert_eq!(
        read_as("ggf", "f5\n(;GM[Othello]B[c4];)"),
        ["line 1: this record is not in the format ggf", "c4"]
    );
}
