//! `convert`, `analyze` and `play`.

use std::fs;

use reversi_core::{Color, Game, Square, record::Record};
use reversi_formats::Reader;
use serde_json::json;

use crate::support::{run, run_in, run_with_input, test_data};
use tempfile::tempdir;

/// White passes before the last move, and wins 35-29.
const GAME: &str = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8b2";
/// Black must pass, and White has c3, g3 and b4.
const BEFORE_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

#[test]
fn convert_goes_through_every_format_and_skips_only_the_bad_game() {
    let first = run_with_input(&["convert", "-", "--to", "ggf"], format!("{GAME}\nf5f5\nd3\n"));
    assert_eq!(first.status, Some(1));
    assert!(first.stderr.contains("game 2, move 2: f5 is illegal"), "{}", first.stderr);

    let convert =
        |text: String, format| run_with_input(&["convert", "-", "--to", format], text).stdout;
    let pgn = convert(convert(first.stdout, "sgf"), "pgn");
    assert!(pgn.contains("[Result \"29-35\"]"));
    assert_eq!(convert(pgn, "transcript"), format!("{GAME}\nd3\n"));
}

#[test]
fn what_show_prints_can_be_pasted_back() {
    for game in ["f5", BEFORE_PASS, GAME] {
        let pasted = run(&["show", &run(&["show", game]).stdout, "--json"]).json();
        assert_eq!(pasted, run(&["show", game, "--json"]).json());
    }
}

#[test]
fn analyze_judges_every_move_and_solves_the_last_twenty_four() {
    let lines = run(&["analyze", GAME, "--depth", "4", "--json"]).json();
    assert_eq!(lines.len(), 60);
    assert!(lines.iter().all(|line| line["exact"] == (line["ply"].as_u64() > Some(36))));
    let last = ["ply", "color", "move", "score", "best", "best_score", "loss"]
        .map(|field| &lines[59][field]);
    assert_eq!(json!(last), json!([60, "black", "b2", -6, "b2", -6, 0]));
}

#[test]
fn analyze_proves_a_move_that_a_selective_search_calls_a_blunder() {
    let game = "f5f6e6f4g5e7f7h5e8d6g4h4h3h2g6f3g3d7f2e3c8f1e2d1e1d2c3c2c4c6d3b5b4a5c1b1c7b3a3c5a6a4b2b8a8a7b6a1g1a2b7d8f8h1g2h7h6g7h8g8";
    let b3 = &run(&["analyze", game, "--skip", "37", "--json"]).json()[0];
    let fields = ["ply", "move", "score", "loss", "certainty"].map(|field| &b3[field]);
    assert_eq!(json!(fields), json!([38, "b3", 4, 0, "proved"]));
}

#[test]
fn a_shallow_search_does_not_overrule_the_book() {
    let lines = run(&["analyze", "f5d6c3d3c4f4f6f3e6e7d7g6", "--level", "6", "--json"]).json();
    assert!(lines.iter().all(|line| line["mistake"] == false));
}

#[test]
fn inside_the_book_both_moves_have_its_values() {
    let tiger = ["f5d6c3d3c4", "f5d6c4d3c3"];
    let shown = &run(&["book", "show", "f5f4e3f2", "--json"]).json()[0];
    let exit = shown["moves"].as_array().unwrap().iter().find(|it| it["leaves_book"] == true);
    let leaving = format!("f5f4e3f2{}", exit.unwrap()["move"].as_str().unwrap());
    for game in tiger.into_iter().chain(["f5d6c3d3c4f4f6f3", &leaving]) {
        for line in run(&["analyze", game, "--level", "4", "--json"]).json() {
            let known =
                &run(&["book", "show", line["position"].as_str().unwrap(), "--json"]).json()[0];
            let mut moves = known["moves"].as_array().unwrap().iter();
            let played = moves.find(|choice| choice["move"] == line["move"]).unwrap();
            assert_eq!([&line["score"], &line["best_score"]], [&played["value"], &known["value"]]);
            assert!(line["loss"] == 0 || !tiger.contains(&game), "{line}");
        }
    }
}

#[test]
fn a_move_that_the_book_calls_a_draw_can_be_the_losing_move() {
    // Black's d3 gives up a win by the book, and the searches find the game lost from there on.
    let game = "f5f6e6f4e3d7d3d6e7f8c6c7d8b6e8c8f7c5c4f3g3b3g4g5h4c3g6g8b4h6c2h5h7d1a3b5c1e2a6f2d2b1e1f1b7a4g7a5g2h3h2h1g1h8a1a8a2b2a7b8";
    let (mut book, no_exit) = (b"DICUORAGE\x03\x02\0\0\0".to_vec(), 65);
    for (plies, value, exit) in [(6, 3, Square::G4 as u8), (7, 0, no_exit)] {
        let board = game[..2 * plies].parse::<Game>().unwrap().board();
        book.extend([board.mover().0, board.opponent().0].map(u64::to_le_bytes).concat());
        book.extend([value, 20, 1, 0, 0, 0, value, exit, 20]);
    }
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("b"), book).unwrap();

    let analyze = format!("analyze {game} --book b --level 10 --eval patterns --threads 1 --json");
    let mut lines = run_in(&folder, &analyze).json();
    lines.retain(|line| line["losing_move"] == true);
    assert_eq!(json!([lines.len(), lines[0]["ply"], lines[0]["score"]]), json!([1, 7, 0]));
    assert_eq!(lines[0]["turning_point"], true);
}

#[test]
fn a_random_opening_follows_the_seed() {
    let opening = transcript_after(&["--xot"], "quit\n");
    assert_eq!((opening.len(), transcript_after(&["--xot"], "undo\n")), (16, opening));
    assert_eq!(transcript_after(&["--openings", "f5d6"], "quit\n"), "f5d6");
}

#[test]
fn a_random_opening_is_about_even_on_a_larger_board_too() {
    for seed in ["1", "2", "3"] {
        let played = run_with_input(&["play", "--xot", "--size=10", "--seed", seed], "quit\n");
        let opening = played.stdout.lines().last().unwrap();
        let report = &run(&["search", opening, "--size=10", "--depth=4", "--json"]).json()[0];
        assert!(report["score"].as_f64().unwrap().abs() <= 2.0, "{report}");
    }
}

#[test]
fn a_bad_opening_is_named_and_the_game_goes_on() {
    let played = run_with_input(&["play", "--openings", "f5d6\n\nf5f5\n"], "quit\n");
    assert_eq!((played.status, played.stdout.lines().last()), (Some(1), Some("f5d6")));
    assert!(played.stderr.contains("f5 is illegal"), "{}", played.stderr);
}

#[test]
fn pictures_keep_names_as_text() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("game.pgn"), "[Black \"<b>&\u{1b}\"]\ne6f4e3f6g5d6e7f5c5")
        .unwrap();
    let table = run_in(&folder, "analyze game.pgn --depth 2 --svg chart.svg").stdout;
    assert!(
        table.contains(r"<b>&\u001b (Black) against White") && table.contains("turning point"),
        "{table}"
    );
    let chart = fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    assert!(
        chart.contains(r"&lt;b&gt;&amp;\u001b (Black)") && chart.contains("8. f5 loses"),
        "{chart}"
    );

    run_in(&folder, "show f5 --svg board.svg");
    let board = fs::read_to_string(folder.path().join("board.svg")).unwrap();
    // Five discs, three legal squares, and the mark of the last move.
    assert_eq!(board.matches("<circle").count(), 9);
}

fn transcript_after(args: &[&str], typed: &str) -> String {
    let played =
        run_with_input(&[&["play", "--opponent", "greedy", "--seed", "1"], args].concat(), typed);
    assert_eq!(played.status, Some(0), "{}", played.stderr);
    played.stdout.lines().last().unwrap().into()
}

#[test]
fn play_reads_lines_without_a_terminal_and_leaves_a_transcript() {
    let game = transcript_after(&[], "a1\nwhat\nhint\nF5\n");
    assert!(game.starts_with("f5") && game.len() == 4);
    assert_eq!(transcript_after(&["--side", "white"], "quit\n").len(), 2);

    let every_square =
        String::from_iter(reversi_core::Square::ALL.map(|square| format!("{square}\n")));
    let finished: Game = transcript_after(&[], &every_square.repeat(40)).parse().unwrap();
    assert!(finished.position().outcome().is_some());
}

#[test]
fn taking_back_reaches_across_a_pass() {
    // White has moved twice since Black's g8.
    assert_eq!(transcript_after(&[BEFORE_PASS], "undo\n"), BEFORE_PASS[..28]);
    assert_eq!(transcript_after(&[BEFORE_PASS, "--side", "white"], "undo\n"), BEFORE_PASS[..30]);
}

#[test]
#[ignore = "needs the records in REVERSI_TEST_DATA"]
fn real_files_replay_to_their_results() {
    let data = test_data();
    // Records read, and games among them that are unfinished.
    let files = [
        ("records/WTH_1988.pgn", 1823, 8),
        ("records/WTHOR-1980.pgn", 160, 0),
        ("records/TestGames.ggf", 12, 0),
        ("records/mixed.ggf", 2, 0),
        ("records/ffotest.scr", 21, 0),
        ("wthor/WTH_1977.wtb", 12, 0),
    ];
    for (file, records, unfinished) in files {
        let mut counts = (0, 0);
        for entry in Reader::open(data.join(file)).unwrap() {
            let Ok(entry) = entry.inspect_err(|error| {
                assert!(error.to_string().contains("size 4"), "{file}: {error}")
            }) else {
                continue;
            };
            counts.0 += 1;
            let (end, tags) = (entry.record.position(), entry.tags);
            if matches!(entry.record, Record::Game(_)) {
                assert!(tags.black.is_some() && tags.white.is_some() && tags.date.is_some());
                let margin =
                    f64::from(end.final_score(Color::Black).get()) - tags.komi.unwrap_or(0.0);
                counts.1 += u32::from(end.outcome().is_none());
                assert!(
                    end.outcome().is_none()
                        || (margin - tags.result.unwrap().margin().unwrap()).abs() < 0.01
                );
            }
        }
        assert_eq!(counts, (records, unfinished), "{file}");
    }
}
