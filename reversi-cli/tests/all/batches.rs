//! Files of many records, on several threads and in shards.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{command, run, run_with_input};

const GAME: &str = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8";

/// The game cut off ever sooner, with a bad line as the fourth.
fn records() -> Vec<&'static str> {
    let mut lines = Vec::from_iter((46..58).rev().map(|moves| &GAME[..2 * moves]));
    lines.insert(3, "f5f5");
    lines
}

fn pick(objects: Vec<Value>, fields: [&str; 2]) -> Vec<Value> {
    objects.iter().map(|object| json!(fields.map(|field| &object[field]))).collect()
}

#[test]
fn threads_and_shards_keep_the_order_and_the_scores() {
    for (line, fields) in [
        ("solve", ["position", "score"]),
        ("search --depth 4 --selectivity off", ["position", "score"]),
        ("analyze --level 1", ["game", "ply"]),
    ] {
        let results = |flags: &str| {
            let line = format!("{line} - --json --eval classic {flags}");
            let run = run_with_input(&Vec::from_iter(line.split(' ')), records().join("\n"));
            (pick(run.json(), fields), run.stderr.contains("line 4"), run.status)
        };
        let whole = results("--threads 1");
        assert_eq!((whole.1, whole.2), (true, Some(1)));
        assert_eq!(results("--threads 3"), whole);

        let [odd, even] = ["--shard 1/2", "--shard 2/2"].map(results);
        assert_eq!([(odd.1, odd.2), (even.1, even.2)], [(false, Some(0)), (true, Some(1))]);
        let (in_odd, in_even): (Vec<_>, Vec<_>) =
            whole.0.into_iter().partition(|result| odd.0.contains(result));
        assert_eq!((in_odd, in_even), (odd.0, even.0));
    }
}

#[test]
fn each_position_down_a_pipe_is_answered_before_the_next_is_sent() {
    let mut child =
        command(&["solve", "-", "--json", "--threads", "2", "--eval", "none"]).spawn().unwrap();
    let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(answers).lines();
    for moves in 50..55 {
        let position = run(&["show", &GAME[..2 * moves], "--json"]).json()[0]["position"].clone();
        writeln!(questions, "{}", position.as_str().unwrap()).unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["position"], position);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_window_gives_a_bound_or_the_score() {
    let drawn = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";
    let solve = |window| run(&["solve", drawn, "--json", "--eval", "none", "--window", window]);
    for (window, bound) in [("-1,0", "lower"), ("0,+1", "upper"), ("-4, 4", "exact")] {
        assert_eq!(pick(solve(window).json(), ["bound", "score"]), [json!([bound, 0])]);
    }
    assert!(["2,2", "4", "a,b"].iter().all(|window| solve(window).status == Some(2)));
}

#[test]
fn the_end_of_every_game_is_solved_position_by_position() {
    let games = Vec::from_iter((0..6).map(|number| {
        String::from_iter(reversi_lab::playout(1, number).map(|square| square.to_string()))
    }));
    let input = format!("f5d6\n{}\n", games.join("\n"));
    let table = run_with_input(&["convert", "-", "--to", "csv"], &input).stdout;
    let rows = table.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
    let rows = Vec::from_iter(rows.filter(|row| row[2].matches('-').count() <= 8));
    let positions = String::from_iter(rows.iter().map(|row| format!("{} {}\n", row[2], row[3])));
    let alone = run_with_input(&["solve", "-", "--json"], positions).json();

    let answers = run_with_input(&["solve", "-", "--empties", "8", "--json"], &input).json();
    assert!(answers.len() == rows.len() && rows.len() >= 48);
    for ((answer, row), alone) in answers.iter().zip(rows).zip(alone) {
        assert_eq!([answer["game"].to_string(), answer["ply"].to_string()], [row[0], row[1]]);
        assert_eq!((answer["played"].as_str(), &answer["score"]), (Some(row[4]), &alone["score"]));
    }
}
