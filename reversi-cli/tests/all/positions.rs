//! `solve`, `search`, `perft` and `show`, as scripts and people use them.

use serde_json::json;

use crate::support::{Run, command, run, run_with_input};

const START: &str = "---------------------------OX------XO--------------------------- X";
const DRAWN: &str = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";
const MUST_PASS: &str = "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- X";
const FINISHED: &str = "-XXXXXXXOOOOXXOXOOOXOXOXOXXOXOOXOXXXOXOXOXXXOOOXOXXXXOOXOOOOOOO- X";

#[test]
fn solve_gives_the_documented_fields() {
    for eval in ["none", "classic"] {
        let result = &run(&["solve", DRAWN, "--all-moves", "--json", "--eval", eval]).json()[0];
        let fields = ["position", "move", "score", "exact", "bound", "certainty"]
            .map(|field| &result[field]);
        assert_eq!(json!(fields), json!([DRAWN, "b7", 0, true, "exact", "proved"]));
        assert!(result["pv"][0] == "b7" && result["nodes"].is_u64() && result["seconds"].is_f64());
        assert_eq!(
            (&result["moves"][4]["move"], &result["moves"][4]["score"]),
            (&json!("c7"), &json!(-22))
        );
    }
}

#[test]
fn passes_finished_games_and_outcomes_are_spelled_out() {
    let results =
        run_with_input(&["solve", "-", "--wld", "--json"], [MUST_PASS, FINISHED].join("\n")).json();
    let summary =
        |index: usize| json!(["move", "bound", "exact"].map(|field| &results[index][field]));
    assert_eq!(summary(0), json!(["pass", "upper", false]));
    assert_eq!(summary(1), json!([null, "exact", true]));
}

#[test]
fn a_board_that_starts_with_hyphens_is_an_argument() {
    for board in [START, FINISHED] {
        assert_eq!(run(&["show", board, "--json"]).json()[0]["position"], board);
        assert_eq!(run(&["show", "--json", board]).json()[0]["position"], board);
    }
    assert_eq!(run(&["perft", "9", START, "--json"]).json()[0]["leaves"], 3_005_288);
}

#[test]
fn show_draws_the_board_and_explains_a_score() {
    let shown = run(&["show", "f5", "--eval", "discs"]).stdout;
    assert!(shown.contains("4  - - - O X . - - \n5  - - - X X X - - \n"), "{shown}");
    assert!(shown.contains("black (X) 4, white (O) 1: white to play f4 d6 f6"));
    assert!(shown.contains("-3.0 x   1.00 =   -3.00"));
    assert_eq!(run(&["show", MUST_PASS, "--json"]).json()[0]["legal"], json!(["pass"]));
}

#[test]
fn search_stops_at_its_depth_and_sums_up_its_error() {
    let result = &run(&["search", "--depth", "3", "--top", "2", "--json"]).json()[0];
    assert_eq!(
        json!([result["depth"], result["exact"], result["certainty"]]),
        json!([3, false, "heuristic"])
    );
    assert_eq!(result["moves"].as_array().unwrap().len(), 2);

    let summary = run(&["search", &format!("{DRAWN}; B7:+4;"), "--time", "5m"]).stdout;
    assert!(
        summary.contains("mean absolute error 4.00 discs") && summary.contains("100.0%"),
        "{summary}"
    );
}

#[test]
fn a_wrong_expected_score_fails() {
    assert_eq!(run(&["solve", &format!("{DRAWN}; B7:+0; H2:-2;"), "--all-moves"]).status, Some(0));
    for (scores, flag) in [
        ("B7:+2", "--json"),
        ("B7:+2", "--wld"),
        ("H2:+0; B7:-2", "--json"),
        ("B7:+0; C7:-20", "--all-moves"),
    ] {
        let wrong = run(&["solve", &format!("{DRAWN}; {scores};"), flag]);
        assert_eq!(wrong.status, Some(1));
        assert!(wrong.stderr.contains("but the input gives"), "{}", wrong.stderr);
    }
}

#[test]
fn a_bad_record_is_reported_and_the_others_are_read() {
    let result = run_with_input(&["show", "-", "--json"], format!("% title\n\nf5f5\n{DRAWN}\n"));
    assert_eq!((result.status, result.json().len()), (Some(1), 1));
    assert_eq!(
        result.stderr,
        "error: standard input: line 3, column 3: game 1, move 2: f5 is illegal: the square is taken\n"
    );
}

#[test]
fn files_are_read_as_editors_save_them() {
    let text = format!("\u{feff}{DRAWN}\r\nf5\r\n");
    for bytes in [
        text.clone().into_bytes(),
        text.replace('\n', "").into_bytes(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let results = run_with_input(&["show", "-", "--json"], bytes).json();
        assert_eq!((results.len(), &results[0]["position"]), (2, &json!(DRAWN)));
    }
}

#[test]
fn errors_name_their_cause_and_set_the_status() {
    let cases: [(Run, i32, &str); 10] = [
        (run(&["solve", "missing/file.obf"]), 1, "missing/file.obf: "),
        (run(&["solve", &DRAWN[1..]]), 1, "but this has 64"),
        (run(&["solve", &DRAWN.replacen('-', "?", 1)]), 1, "column 16: expected X, O or -"),
        (run(&["solve", DRAWN, "--hash", "999999999999"]), 1, "table of 999999999999 MB"),
        (run(&["solve", DRAWN, "--eval", "nobody"]), 1, "the bundled evaluators are"),
        (run_with_input(&["solve", "-"], ""), 1, "holds no position or game"),
        (
            run_with_input(&["solve", "-"], vec![b'-'; 1 << 21]),
            1,
            "standard input: line 1: the line or record is longer",
        ),
        (
            command(&["show"]).env("REVERSI_SIMD", "mmx").output().unwrap().into(),
            1,
            "REVERSI_SIMD=mmx",
        ),
        (run(&["solve", "--all-move"]), 2, "--all-move"),
        (run(&["search", "--threads", "0"]), 2, "--threads"),
    ];
    for (result, status, message) in cases {
        assert_eq!((result.status, &*result.stdout), (Some(status), ""), "{message}");
        assert!(result.stderr.contains(message), "{}", result.stderr);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    use std::io::Write;

    let mut child = command(&["show", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"f5\n").unwrap();
    let result = Run::from(child.wait_with_output().unwrap());
    assert_eq!((result.status, &*result.stderr), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known_as_not_exact() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = command(&["solve", "-", "--json"]).spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{DRAWN}\n{START}\n{DRAWN}").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains(r#""exact":true"#));

    // The second solve begins right after the first result, and would never end.
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let rest: Vec<String> = lines.collect();
    assert!(
        matches!(&rest[..], [line] if line.contains(r#""exact":false"#) && line.contains(START)),
        "{rest:?}"
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn all_moves_of_a_forced_pass_include_the_replies() {
    let stuck = "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- X";
    for command in ["solve", "search"] {
        let answer = &run(&[command, stuck, "--all-moves", "--json"]).json()[0];
        assert!(answer["moves"][0]["move"] == "pass" && answer["score"] == -12);
        let after = &run(&["solve", &stuck.replace(" X", " O"), "--all-moves", "--json"]).json()[0];
        let scores = |moves: &serde_json::Value| {
            Vec::from_iter(moves.as_array().unwrap().iter().map(|scored| scored["score"].clone()))
        };
        assert_eq!(scores(&answer["replies"]), scores(&after["moves"]));
        assert!(run(&[command, stuck, "--all-moves"]).stdout.contains("replies, scored for white"));
    }
}

#[test]
fn a_weak_level_lists_its_moves_best_first() {
    for game in ["f5d6c3d3c4", "f5f6e6f4", "c4e3f6e6f5"] {
        let answer = &run(&["search", game, "--top", "4", "--level", "1", "--json"]).json()[0];
        let moves = answer["moves"].as_array().unwrap();
        assert!(
            moves.len() == 4 && moves.is_sorted_by_key(|scored| -scored["score"].as_f64().unwrap())
        );
    }
}

#[test]
fn a_score_with_empty_squares_is_given_both_ways() {
    let shown = run(&["show", "e6f4e3f6g5d6e7f5c5"]).stdout;
    assert!(shown.contains("black (X) 13, white (O) 0: black wins by 64 (64-0, as empty"));
}

#[test]
fn a_fen_is_no_path_and_a_doubt_is_a_warning() {
    let shown = run(&["show", "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1", "--json"]);
    assert_eq!(shown.json(), run(&["show", "--json"]).json());
    let cut = run(&["convert", "[Result \"34-30\"] 1. f5", "--to", "transcript"]);
    assert!(cut.status == Some(0) && cut.stdout == "f5\n" && cut.stderr.contains("cut short"));
}

/// The plan of a solve changes at 20 empty squares, where plain alpha-beta is too slow to judge it.
#[test]
fn large_endgames_get_the_scores_that_edax_gives_them() {
    // These have 20, 21, 22 and 24 empty squares.
    let positions = [
        "-----O----XXOO----XOXXOO-XOOXOOOOOOXOOOO-OOOOXOO-XOOOO-O--OOOOO- X",
        "---OOOOO--OOXOO-XXOXXOOO-XXOXOOO-XOXXOOO-OXXOOOO---XXO------X--- O",
        "----------O--XOOX-OOOOOO-XOOOXXO-XXXOXOOXXXXXOX---XXXX-X--XXXXX- X",
        "-----O----XXOO----XOXXOO-XOOXOOO--OOOOXO--OOOXOO--OOOO-O--OOOOO- X",
    ];
    let results =
        run_with_input(&["solve", "-", "--json", "--threads", "2"], positions.join("\n")).json();
    assert!(results.iter().all(|result| result["exact"] == true));
    assert_eq!(
        Vec::from_iter(results.iter().map(|result| result["score"].clone())),
        [12, -14, -6, 12]
    );
}
