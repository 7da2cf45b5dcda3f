//! `reversi match` and `reversi merge`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, run_in};
use tempfile::TempDir;

fn run(line: &str) -> Run {
    run_in(&TempDir::new().unwrap(), line)
}

/// The last line of a run that went well, without the times.
fn summary(run: &Run) -> Value {
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let mut summary = run.json().pop().unwrap();
    summary["seconds"].take();
    summary["longest_move"].take();
    summary
}

fn assert_played_out(summary: &Value) {
    assert_eq!(summary["forfeits"], json!([0, 0]));
    assert!(summary["games_with_pass"].as_u64() > Some(0));
}

#[test]
fn gain_beats_random() {
    let summary = summary(&run("match gain:depth=4 random --games 100 --opening-moves 0 --json"));
    let number = |field: &str| summary[field].as_f64().expect(field);
    assert_eq!(number("games"), 100.0);
    assert_eq!(number("wins") + number("draws") + number("losses"), 100.0);
    assert_eq!(number("share"), (number("wins") + number("draws") / 2.0) / 100.0);
    assert!(number("elo") > number("elo_error") && number("elo_error") > 0.0);
}

#[test]
fn a_round_robin_lists_the_pairings_and_then_the_standings() {
    let engine = "engine:depth=2,eval=classic,exact=6,selectivity=off,threads=1,hash=1,book=off";
    let line = format!("match random random gain:corner=9,near=-4,edge=1 {engine} --games 4");
    let lines = run(&format!("{line} --json")).json();
    let games = Vec::from_iter(lines.iter().map(|line| line["games"].as_u64().unwrap()));
    assert_eq!(games, [4, 4, 4, 4, 4, 4, 12, 12, 12, 12]);
    assert_eq!(lines[0]["opponent"], "random #2");
    assert!(run(&line).stdout.contains("random against random #2\n"));
}

#[test]
fn shards_merge_into_the_result_of_the_whole() {
    let folder = TempDir::new().unwrap();
    let play = |flags| run_in(&folder, &format!("match gain greedy --games 14 --json {flags}"));
    let whole = summary(&play("--threads 1 --save whole"));
    assert_eq!(summary(&play("--threads 3 --shard 1/2 --save one"))["games"], 8);
    assert_eq!(summary(&play("--threads 2 --shard 2/2 --save two"))["games"], 6);
    assert_eq!(summary(&run_in(&folder, "merge two one --json --save both")), whole);

    let transcripts = |file| run_in(&folder, &format!("merge {file} --transcripts"));
    assert_eq!(transcripts("both").stdout.lines().count(), 14);
    assert_eq!(transcripts("both").stdout, transcripts("whole").stdout);
    assert!(transcripts("one").stderr.contains("8 of the 14 games"));

    let refused = play("--seed 1 --save one");
    assert!(refused.status == Some(1) && refused.stderr.contains("--overwrite"));
    summary(&play("--seed 1 --save one --overwrite"));
    let mixed = run_in(&folder, "merge two one --save one --overwrite");
    assert!(mixed.status == Some(1) && mixed.stderr.contains("one: line 1: this is another match"));
    assert_eq!(transcripts("one").stdout.lines().count(), 14);
}

#[test]
fn an_sprt_ends_the_match_early() {
    let summary = summary(&run("match gain random --sprt -10,60 --opening-moves 0 --json"));
    assert_eq!(summary["sprt"]["verdict"], "passed");
    assert!(summary["games"].as_u64() < Some(200));
}

#[test]
fn bad_openings_are_reported_and_the_others_played() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("xot.txt"), "\u{feff}F5D6C4\r\nf5f5\ne6f4e3f6g5d6e7f5c5\n")
        .unwrap();
    let played = run_in(&folder, "match greedy random --games 3 --openings xot.txt --save games");
    assert_eq!(played.status, Some(1));
    assert!(played.stderr.contains("xot.txt: line 2, column 3: game 2, move 2: f5 is illegal"));
    assert!(played.stderr.contains("xot.txt: line 3: this game is over"));
    let games = run_in(&folder, "merge games --transcripts").stdout;
    assert_eq!(Vec::from_iter(games.lines().map(|game| &game[..6])), ["f5d6c4"; 4]);
}

#[test]
fn a_bad_player_or_flag_is_named() {
    for (arguments, status, message) in [
        ("randy", 2, "the players are random"),
        ("greedy:depth=2", 2, "has no options"),
        ("gain:deep=2", 2, "no option `deep`; there are depth"),
        ("gain:4", 2, "expected KEY=VALUE"),
        ("engine:depth=0", 2, "depth=0: "),
        ("engine:time=50", 2, "time=50: "),
        ("engine:depth=2,depth=3", 2, "more than once"),
        ("engine:eval=missing.toml", 1, "missing.toml"),
        ("'gtp:clock=off edax'", 2, "`clock=off,COMMAND`"),
        ("gtp:", 2, "expected a command line"),
        ("'gtp:./missing;true'", 1, r#"cannot start "./missing;true""#),
        ("random --shard 3/2", 2, "I from 1 to N"),
        ("random --clock 0s", 2, "needs some time"),
        ("random random --sprt 0,5", 1, "between two players"),
    ] {
        let run = run(&format!("match random {arguments}"));
        assert_eq!((run.status, &*run.stdout), (Some(status), ""), "{arguments}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn our_own_gtp_engine_plays_the_same_games_as_the_built_in_one() {
    let binary = shell_words::quote(env!("CARGO_BIN_EXE_reversi"));
    let external =
        format!("gtp:{binary} gtp --no-book --depth 3 --threads 1 --hash 8 --eval classic");
    let folder = TempDir::new().unwrap();
    let games = |player: &str| {
        let player = shell_words::quote(player);
        let line = format!("match {player} gain --games 8 --opening-moves 0 --clock 10h --json");
        assert_played_out(&summary(&run_in(&folder, &format!("{line} --save g --overwrite"))));
        run_in(&folder, "merge g --transcripts").stdout
    };
    assert_eq!(games(&external), games("engine:depth=3,eval=classic,book=off"));
}

#[test]
#[cfg(unix)]
fn a_match_says_who_is_given_the_clock_and_can_withhold_it() {
    // It logs its commands, lists those of its arguments, and resigns at every turn.
    let engine = r#"while read -r line; do
        echo "$line" >> log
        case $line in list*) reply=$* ;; genmove*) reply=resign ;; *) reply= ;; esac
        printf '= %s\n\n' "$reply"
    done"#;
    let play = |player: &str, clock: &str| {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("engine"), engine).unwrap();
        let line = format!("match '{player}' random --games 2 --opening-moves 0 --clock {clock}");
        let run = run_in(&folder, &line);
        (run.stderr, fs::read_to_string(folder.path().join("log")).unwrap())
    };

    let (said, heard) = play("gtp:sh engine time_settings time_left", "1h");
    assert!(said.contains("time_left is given the clock"), "{said}");
    // On the clock the games take turns, so each start of the engine follows the end of the last.
    assert!(
        heard.split("quit\n").all(|life| life.matches("list_commands").count() <= 1),
        "{heard}"
    );
    assert!(heard.contains("time_settings 3600 0 0") && heard.contains("time_left black 3600 0"));

    let (said, heard) = play("gtp:sh engine", "1h");
    assert!(
        said.contains("warning: gtp:sh engine has no time commands") && !heard.contains("time")
    );

    // To GTP, no time at all would mean no limit.
    assert!(play("gtp:sh engine time_settings", "900ms").1.contains("time_settings 1 0 0"));

    let (said, heard) = play("gtp:clock=off,sh engine time_settings time_left", "1ns");
    assert!(said.contains("time_left plays without the clock") && !heard.contains("time"));
    assert!(said.contains("time_left as black: resigned"), "{said}");
}

#[test]
#[ignore = "needs GRhino"]
fn a_match_against_grhino_is_played_out() {
    const RHINO: &str = "/usr/games/gtp-rhino";
    let line = format!(
        "match greedy 'gtp:{RHINO} -l 3 -b 0' --games 4 --opening-moves 0 --clock 1h --json"
    );
    assert_played_out(&summary(&run(&line)));
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    let refused = run(r"match greedy 'gtp:C:\engines\x\ 2.exe' --opening-moves 0");
    assert!(refused.stderr.contains(r"C:\engines\x 2.exe"), "{}", refused.stderr);
}
