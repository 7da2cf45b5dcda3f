//! `study`, and playing its puzzles.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{run_in, run_with_input};

/// White wins the first game and Black the second. The third mirrors the second's start, and is unfinished.
const GAMES: &str = r#"
[Event "Spring Open"] [Date "1988.04.02"] [Black "First Ada"] [White "Second"]
f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8b2

[Event "Autumn Cup"] [Date "1990"] [Black "Second"] [White "First Ada"]
e6f4e3f6g5d6e7f5c5

[Event "Autumn Cup"] [Black "Third"] [White "Second"]
f5d6c5
"#;

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAMES.replace("] [", "]\n[")).unwrap();
    folder
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn games_are_chosen_by_tags_and_positions() {
    let folder = folder();
    for (flags, numbers) in [
        ("--player 'ada FIRST'", json!([1, 2])),
        ("--player ada --color white", json!([2])),
        ("--event autumn", json!([2, 3])),
        ("--year 1980-1989", json!([1])),
        ("--opening tiger", json!([1])),
        ("--opening perpendicular --player third", json!([3])),
        ("--position c4e3f4", json!([2, 3])),
    ] {
        let rows = run_in(&folder, &format!("study games games.pgn --json {flags}")).json();
        assert_eq!(column(&rows, "game"), numbers, "{flags}");
    }
    assert_eq!(
        run_in(&folder, "convert games.pgn --player third --to transcript").stdout,
        "f5d6c5\n"
    );
}

#[test]
fn an_empty_choice_gets_its_cause() {
    let folder = folder();
    for (flags, cause) in [
        ("--player firs", "no game has a player named `firs`"),
        ("--event winter", "no game has an event named `winter`"),
        ("--opening lion", "no opening is named `lion`"),
        ("--player third --color white", "no game meets"),
    ] {
        for command in ["study games", "study players", "study puzzles", "analyze"] {
            let run = run_in(&folder, &format!("{command} games.pgn {flags}"));
            assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""), "{command} {flags}");
            assert!(run.stderr.contains(cause), "{}", run.stderr);
        }
    }
}

#[test]
fn a_position_counts_its_mirror_images() {
    let answer =
        &run_in(&folder(), "study position games.pgn --position f5d6 --depth 2 --json").json()[0];
    let moves = &answer["moves"].as_array().unwrap()[..2];
    let columns = ["move", "games", "wins", "losses"].map(|field| column(moves, field));
    assert_eq!(json!(columns), json!([["c5", "c4"], [2, 1], [1, 0], [0, 1]]));
    assert_eq!(json!([answer["games"], answer["opening"]]), json!([3, "Perpendicular Opening"]));
}

#[test]
fn the_losses_of_two_players_lead_from_the_first_score_to_the_result() {
    let folder = folder();
    let flags = "games.pgn --year 1988 --level 6 --book off --threads 1 --json";
    let start = run_in(&folder, &format!("analyze {flags}")).json()[0]["score"].as_f64().unwrap();
    let rows = run_in(&folder, &format!("study players {flags}")).json();
    assert_eq!(
        json!([column(&rows, "player"), column(&rows, "wins")]),
        json!([["Second", "First Ada"], [1, 0]])
    );
    let phases = ["opening_loss", "midgame_loss", "endgame_loss"];
    let loss = |row: &Value| phases.iter().map(|phase| row[phase].as_f64().unwrap()).sum::<f64>();
    assert!((start - loss(&rows[1]) + loss(&rows[0]) + 6.0).abs() < 1e-6);

    let own = run_in(&folder, "study players games.pgn --player third --level 6 --json").json();
    assert_eq!(
        json!(["games", "wins", "losses"].map(|field| column(&own, field))),
        json!([[1], [0], [0]])
    );
}

#[test]
fn estimated_losses_are_marked() {
    let folder = folder();
    // Only the default limits solve all of the endgame.
    for (limit, is_solved) in [("--level 4", false), ("--depth 2", true)] {
        let line = format!("study players games.pgn --year 1988 --player ada {limit}");
        let row = &run_in(&folder, &format!("{line} --json")).json()[0];
        let exact = ["opening_exact", "midgame_exact", "endgame_exact"].map(|field| &row[field]);
        assert_eq!(exact, [false, false, is_solved]);

        let table = run_in(&folder, &line).stdout;
        let marks = table.lines().find(|line| line.contains("Ada")).unwrap().matches('~');
        assert_eq!(marks.count(), if is_solved { 2 } else { 3 }, "{table}");
    }
}

#[test]
fn a_game_without_moves_counts_by_its_result() {
    let pgn =
        "[Black \"First\"]\n[White \"Second\"]\n[Date \"947375357\"]\n[Result \"64-0\"]\n\n64-0\n";
    let run = run_with_input(&["study", "players", "-", "--year", "2000", "--json"], pgn);
    let rows = run.json();
    assert_eq!(
        json!(["wins", "opening_loss"].map(|field| column(&rows, field))),
        json!([[1, 0], [null, null]]),
        "{}",
        run.stderr
    );
}

#[test]
fn puzzles_have_one_answer_and_can_be_played() {
    let folder = tempdir().unwrap();
    run_in(&folder, "match gain greedy --games 40 --opening-moves 4 --save games.jsonl");
    fs::write(
        folder.path().join("games.txt"),
        run_in(&folder, "merge games.jsonl --transcripts").stdout,
    )
    .unwrap();
    let puzzles = run_in(&folder, "study puzzles games.txt --empties 8 --json").json();
    let obf = run_in(&folder, "study puzzles games.txt --empties 8").stdout;
    let solved = run_with_input(&["solve", "-", "--all-moves", "--json"], &obf);
    assert_eq!((solved.status, solved.json().len()), (Some(0), puzzles.len()));
    assert!(puzzles.len() > 3);

    for ((puzzle, solved), line) in puzzles.iter().zip(solved.json()).zip(obf.lines()).take(6) {
        let mut holding = solved["moves"].as_array().unwrap().clone();
        holding.retain(|scored| scored["score"].as_i64() >= Some(0));
        assert_eq!(column(&holding, "move"), json!([puzzle["best"]]));

        let play = |square: &Value| {
            run_with_input(&["play", "--puzzles", line], format!("{}\n", square.as_str().unwrap()))
                .stdout
        };
        assert!(play(&puzzle["move"]).contains("has slipped"));
        let right = play(&puzzle["best"]);
        assert!(right.contains("right so far") || right.contains("solved"), "{right}");
    }
}

#[test]
fn a_puzzle_can_demand_the_best_score() {
    let folder = tempdir().unwrap();
    run_in(&folder, "match gain greedy --games 20 --opening-moves 4 --save games.jsonl");
    let games = run_in(&folder, "merge games.jsonl --transcripts").stdout;
    let study = ["study", "puzzles", "-", "--empties=6", "--best-score", "--json"];
    let mut slips_that_win = 0;
    for puzzle in run_with_input(&study, games).json().iter().take(12) {
        let position = puzzle["position"].as_str().unwrap();
        let solved = run_with_input(&["solve", position, "--all-moves", "--json"], "").json();
        let moves = solved[0]["moves"].as_array().unwrap();
        assert_eq!(moves[0]["move"], puzzle["best"]);
        assert!(moves[0]["score"].as_i64() > moves[1]["score"].as_i64());

        if moves[1]["score"].as_i64() > Some(0) {
            let second_best = format!("{}\n", moves[1]["move"].as_str().unwrap());
            let play = |flags: &[&str]| {
                run_with_input(&[&["play", position], flags].concat(), &second_best).stdout
            };
            let strict = play(&["--puzzles", "--best-score"]);
            assert!(strict.contains(&format!("win by {}", moves[0]["score"])), "{strict}");
            assert!(strict.contains("slipped") && !play(&["--puzzles"]).contains("slipped"));
            slips_that_win += 1;
        }
    }
    assert!(slips_that_win > 0);
}

#[test]
fn a_bad_puzzle_is_named_and_the_others_are_played() {
    let puzzles = "\
--XXXXX--OXXXX--XXXXXXOOXXXOOOOOXXXXXXOOX-OOOXOO--OOOOX--OOOOO-- O; B1:+8; A2:-6; H7:-22; B6:-22; G8:-22; G2:-22; H8:-30;
junk
---OOO----OOOO-OOOXOXOOOOOOOOOOOOOOOXOOOOXXOXXOO--OXXO-O-OOOOO-- X; G2:+12; B7:-2; C1:-6; G1:-14; G8:-24; B2:-26; A2:-32; G7:-38;
";
    let run = run_with_input(&["play", "--puzzles", puzzles], "b1\nnext\ng2\n");
    assert!(run.status == Some(1) && run.stderr.contains("line 2"), "{}", run.stderr);
    assert_eq!(run.stdout.matches("right so far").count(), 2, "{}", run.stdout);

    let none = run_with_input(&["play", "--puzzles", "f5d6"], "");
    assert_eq!((none.status, none.stdout.as_str(), none.stderr.lines().count()), (Some(1), "", 1));
}
