//! The commands on other boards than 8x8.

use crate::support::{run, run_in, run_with_input};

const SMALL_GAME: &str = "(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *]B[A2]W[A1];)";

#[test]
fn the_size_sets_the_start_position() {
    assert_eq!(run(&["perft", "30", "--size", "4", "--json"]).json()[0]["leaves"], 60_060);
    let solved = &run(&["solve", "--size", "4", "--json"]).json()[0];
    assert_eq!((&solved["score"], &solved["exact"]), (&(-10).into(), &true.into()));
    assert_eq!(solved["position"], "-----OX--XO----- X");
    assert_eq!(run(&["search", "--size", "16", "--depth", "3", "--json"]).json()[0]["depth"], 3);
    assert_eq!(run(&["show", "--size", "7"]).status, Some(2));
}

#[test]
fn a_large_board_has_two_digit_rows() {
    let shown = run(&["show", "--size", "16", "j9j10"]).stdout;
    assert!(shown.starts_with("    a b c d e f g h i j k l m n o p\n 1  - "), "{shown}");
    assert!(shown.contains("\n10  - - - - - - - - . O - "), "{shown}");
}

#[test]
fn records_keep_their_size() {
    let mixed = format!("{SMALL_GAME}\nf5d6\n");
    let convert = |args: &[&str]| run_with_input(&[&["convert", "-"], args].concat(), &mixed);
    assert_eq!(convert(&["--to", "transcript"]).stdout, "-----OX--XO----- X;a2a1\nf5d6\n");
    assert!(
        convert(&["--to", "ggf"]).stdout.contains("TY[4]RE[?]BO[4 -----O*--*O----- *]B[A2]W[A1]")
    );
    assert_eq!(run(&["convert", SMALL_GAME, "--to", "transcript", "--size", "4"]).stdout, "a2a1\n");

    let refused = convert(&["--to", "sgf"]);
    assert_eq!((refused.status, refused.stdout.lines().count()), (Some(1), 1));
    assert!(refused.stderr.contains("line 1: this format has only the 8x8 board"));
    assert!(run(&["book", "show", SMALL_GAME]).stderr.contains("the board has size 4, not 8"));
    assert_eq!(run(&["analyze", SMALL_GAME, "--json"]).json()[0]["score"], -10);
}

#[test]
fn given_scores_are_checked() {
    assert_eq!(run(&["solve", "-----OX--XO----- X; -10"]).status, Some(0));
    assert_eq!(run(&["solve", "-----OX--XO----- X; -8"]).status, Some(1));
}

#[test]
fn a_match_is_played_saved_and_merged() {
    let folder = tempfile::tempdir().unwrap();
    let played =
        run_in(&folder, "match engine:depth=3 random --size 6 --games 20 --save games --json");
    assert!(played.json().pop().unwrap()["wins"].as_u64() >= Some(17));
    assert_eq!(
        run_in(&folder, "merge games --json").json().pop().unwrap()["wins"],
        played.json().pop().unwrap()["wins"]
    );

    let patterns = run_in(&folder, "match engine:eval=patterns random --size 6");
    assert!(patterns.stderr.contains("other sizes need a linear evaluator"));
}

#[test]
fn a_person_plays_and_takes_back() {
    let played = run_with_input(
        &["play", "--size", "12", "--opponent", "greedy"],
        "h7\nundo\nhint\ng8\nquit\n",
    );
    assert!(played.stdout.contains("took back h7") && played.stdout.contains("hint: "));
    assert!(played.stdout.lines().last().unwrap().starts_with("g8"));
}

#[test]
fn the_standard_board_is_shown_with_the_standard_features() {
    // The code for other sizes finds another number of stable discs here.
    let game = "f5d6c6f6e6b6f7g6h5f8e7f3d3f4e3c3g5e8a6c5b5c4g3h3c7g4d2c2e2e1f2h4h2h7b3a4a3a2b4f1c1d7d8c8d1b1h6h1g1g2";
    assert_eq!(run(&["show", game, "--eval", "classic", "--json"]).json()[0]["score"], -6.07);
}

#[test]
fn a_match_names_the_openings_that_it_cannot_find() {
    let outcome = run(&["match", "random", "random", "--size", "4", "--opening-moves", "40"]);
    assert_eq!(outcome.status, Some(1));
    assert_eq!(outcome.stderr.trim(), "error: found no random openings of 40 moves at size 4");
}
