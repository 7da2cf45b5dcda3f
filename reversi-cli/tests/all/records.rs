//! What a record says beside its moves reaches the review and the tables.

use serde_json::{Value, json};

use crate::support::{Run, run_with_input};

/// White wins on the board, by 12.
const GGF_MOVES: &str = "BO[8 ---------------------------O*------*O--------------------------- *]B[c4]W[c3]B[c2]W[e3]B[f3]W[b2]B[a2]W[d6]B[d3]W[g2]B[c5]W[b1]B[f4]W[c6]B[d7]W[g4]B[b4]W[a5]B[b3]W[a4]B[a3]W[f2]B[c7]W[b8]B[e7]W[b5]B[d2]W[e2]B[f6]W[b7]B[g3]W[f7]B[c8]W[f5]B[e8]W[c1]B[a8]W[b6]B[g5]W[a7]B[h2]W[h6]B[g7]W[h3]B[f8]W[d1]B[d8]W[a1]B[f1]W[g1]B[e6]W[h1]B[h4]W[g6]B[h7]W[h5]B[a6]W[e1]B[PA]W[h8]B[g8];)";
const XOT_PGN: &str = r#"[Event "Lantern Cup"]
[Black "Ida Marsh"]
[White "Tom Reed"]
[Result "*"]
[Variant "xot"]

1. c4 c3 2. f5 b4 3. b3 a3 4. b2 f4 5. a5 b1 6. g4 d3 7. d2 e3 8. e2 e6 9. d6 f3 10. a2 g5 11. g2 c6 12. g6 f2 *
"#;
const XOT_QUEST: &str = r#"{"players": [{"name": "Ida Marsh"}, {"name": "Tom Reed"}], "position": {"startPos": "c4c3d3c5d6e2f6e6", "moves": [{"m": "b6"}, {"m": "g6"}, {"m": "c2"}, {"m": "b5"}, {"m": "a5"}, {"m": "d7"}, {"m": "b4"}, {"m": "f3"}, {"m": "e7"}, {"m": "e8"}, {"m": "f8"}, {"m": "c6"}, {"m": "f1"}, {"m": "b1"}]}}"#;

fn ggf(properties: &str) -> String {
    format!("(;GM[Othello]PB[Ada]PW[Ben]{properties}{GGF_MOVES}")
}

fn run_on(record: &str, line: &str) -> Run {
    let run = run_with_input(&Vec::from_iter(line.split(' ')), record);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run
}

fn fields<const N: usize>(row: &Value, names: [&str; N]) -> Value {
    names.iter().map(|name| row[name].clone()).collect()
}

#[test]
fn dealt_moves_cost_nothing() {
    for record in [XOT_PGN, XOT_QUEST] {
        let moves = run_on(record, "convert - --to transcript").stdout;
        let first = |record| run_on(record, "analyze - --level 4 --json").json().remove(0);
        assert_eq!(fields(&first(record), ["ply", "dealt_moves"]), json!([9, 8]));
        // The same moves without the tag were chosen.
        assert_eq!(first(&moves)["ply"], 1);

        let losses = |record, flags| {
            let line = format!("study players - --level 4 --threads 1 --color black --json{flags}");
            run_on(record, &line).json()[0]["opening_loss"].as_f64().unwrap()
        };
        assert_eq!(losses(record, ""), losses(&moves, " --skip 8"));
        assert!(losses(record, "") < losses(&moves, ""));

        let start = &run_on(record, "study position - --depth 1 --json").json()[0];
        assert_eq!([&start["games"], &start["moves"][0]["games"]], [1, 0]);
    }
}

#[test]
fn a_dealt_move_is_no_puzzle() {
    let moves = run_on(&ggf(""), "convert - --to transcript").stdout;
    let plies = |record: &str| {
        let puzzles = run_on(record, "study puzzles - --json").json();
        Vec::from_iter(puzzles.iter().map(|puzzle| puzzle["ply"].as_u64().unwrap() as usize))
    };
    let chosen = plies(&moves);
    let (dealt, rest) = moves.trim().split_at(2 * chosen[0]);
    let rest =
        Vec::from_iter((0..rest.len()).step_by(2).map(|at| json!({ "m": rest[at..at + 2] })));
    let players = json!([{ "name": "Ada" }, { "name": "Ben" }]);
    let record = json!({ "players": players, "position": { "startPos": dealt, "moves": rest } });
    assert_eq!(plies(&record.to_string()), chosen[1..]);
}

#[test]
fn a_win_on_time_stands_beside_the_board() {
    let record = ggf("TY[8]RE[+64:t]");
    let table = run_on(&record, "analyze - --level 4").stdout;
    assert!(table.contains("white wins by 12\nrecorded result: black won on time\n"), "{table}");
    assert!(
        table.contains("black lost on the board") && !table.contains("lost the game"),
        "{table}"
    );
    let row = &run_on(&record, "analyze - --level 4 --json").json()[0];
    assert_eq!(fields(row, ["result", "ending", "board_margin"]), json!(["black", "time", -12]));
}

#[test]
fn komi_decides_who_made_the_losing_move() {
    // Half a disc decides the second and the third, and the last is a draw.
    for (komi, losers) in
        [(-14.5, &["white"][..]), (-12.5, &["white"]), (-11.5, &["black"]), (-12.0, &[])]
    {
        let record = ggf(&format!("TY[8k]KM[{komi}]"));
        let mut rows = run_on(&record, "analyze - --level 4 --json").json();
        assert_eq!(fields(&rows[0], ["komi", "margin"]), json!([komi, -12.0 - komi]));
        rows.retain(|row| row["losing_move"] == true);
        assert_eq!(Vec::from_iter(rows.iter().map(|row| row["color"].clone())), losers);
    }
    let table = run_on(&ggf("TY[8k]KM[-14.5]RE[+2.5]"), "analyze - --level 4").stdout;
    assert!(
        table.contains("recorded result: black by 2.5\nkomi gives black 14.5 discs"),
        "{table}"
    );
    assert!(!table.contains("black lost"), "{table}");
}

#[test]
fn the_list_of_games_says_how_each_was_decided() {
    for (properties, words, ending) in [
        ("RE[+64:t]", "black won on time", json!("time")),
        ("RE[+64:r]", "white resigned", json!("resignation")),
        ("KM[-14.5]RE[+2.5]", "komi -14.5", json!(null)),
    ] {
        let table = run_on(&ggf(properties), "study games -").stdout;
        assert!(table.contains(words), "{table}");
        let row = &run_on(&ggf(properties), "study games - --json").json()[0];
        assert_eq!(fields(row, ["result", "ending"]), json!(["black", ending]));
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let name = "Zoë\u{202e}a\u{9b}b\u{2066}c\u{7f}d";
    let record = format!("[Event \"{name}\"]\n[Black \"{name}\"]\n\nf5d6c3\n");
    let shown = |line: &str| {
        let run = run_on(&record, line);
        assert!(run.stdout.contains(r"Zoë\u202ea\u009bb\u2066c\u007fd"), "{line}: {}", run.stdout);
        assert!(!run.stdout.contains(['\u{202e}', '\u{9b}', '\u{2066}', '\u{7f}']), "{line}");
        run
    };
    shown("analyze - --depth 1 --svg -");
    for (line, field) in [
        ("analyze - --depth 1", "black"),
        ("study games -", "event"),
        ("study players - --depth 1 --color black", "player"),
    ] {
        shown(line);
        assert_eq!(shown(&format!("{line} --json")).json()[0][field], name);
    }
}

fn sample(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../toolkit/reversi-formats/tests/inputs");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

#[test]
fn diagrams_and_tables_are_solved_for_their_own_sides() {
    let solved = |text: &str| run_on(text, "solve - --threads 1 --hash 1 --json").json();
    let answers = solved(&sample("heading-above.txt"));
    let answers = Value::from_iter(answers.iter().map(|row| fields(row, ["move", "score"])));
    assert_eq!(answers, json!([["b1", 8], ["g2", 12], ["b2", 2]]));

    let table = sample("positions-table.csv");
    for text in [run_on(&table, "convert - --to csv").stdout, table] {
        assert_eq!(
            Value::from_iter(solved(&text).iter().map(|row| row["score"].clone())),
            json!([0, -24, 28])
        );
    }
}

#[test]
fn a_search_measures_against_odd_estimates() {
    let search =
        |flags: &str| run_on(&sample("odd-estimate.obf"), &format!("search - --depth 2{flags}"));
    let found = search(" --json").json();
    let errors = found.iter().zip([5.0, -3.0, -3.0]);
    let errors = errors.map(|(row, known)| (row["score"].as_f64().unwrap() - known).abs());
    let expected = format!("3 known scores: mean absolute error {:.2}", errors.sum::<f64>() / 3.0);
    assert!(search("").stdout.contains(&expected), "{expected}");
}

#[test]
fn from_settles_what_the_content_leaves_open() {
    let lines = "f5 f6\ne6 f4\n";
    assert_eq!(run_on(lines, "convert - --from wrapped --to transcript").stdout, "f5f6e6f4\n");
    assert_eq!(run_on(lines, "convert - --from transcript --to transcript").stdout, "f5f6\ne6f4\n");
}
