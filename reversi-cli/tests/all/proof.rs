//! `reversi proof`, as the manual runs it.

use std::{fs, process::Command};

use serde_json::json;
use tempfile::tempdir;

use crate::support::run_in;

const GAME: &str =
    "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7";

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_a_proof_to_the_score_of_a_plain_solve() {
    let folder = tempdir().unwrap();
    let script = format!(
        r#"while jobs=$("$0" proof next dir {GAME} --workers 2) && [ -n "$jobs" ]; do
             echo "$jobs" | parallel -X --quote "$0" proof run dir --threads 1 || exit
           done"#
    );
    let mut shell = Command::new("sh");
    assert!(
        shell
            .current_dir(&folder)
            .args(["-c", &script, env!("CARGO_BIN_EXE_reversi")])
            .status()
            .unwrap()
            .success()
    );

    let [proof, solve] = ["proof show dir".into(), format!("solve {GAME} --all-moves")]
        .map(|line: String| run_in(&folder, &format!("{line} --json")).json().remove(0));
    let summary =
        |result: &serde_json::Value| json!(["score", "bound", "exact"].map(|field| &result[field]));
    assert_eq!(summary(&proof), summary(&solve));
    let chosen =
        solve["moves"].as_array().unwrap().iter().find(|scored| scored["move"] == proof["move"]);
    assert_eq!(chosen.unwrap()["score"], proof["score"]);
    assert!(
        proof["jobs"].as_u64() > Some(1)
            && proof["nodes"].as_u64() > proof["largest_job_nodes"].as_u64()
    );
}

#[test]
fn a_proof_needs_exactly_one_position() {
    let folder = tempdir().unwrap();
    assert_eq!(run_in(&folder, &format!("proof next dir {GAME} --eval classic")).status, Some(0));
    for (line, cause) in [
        ("proof next dir f5d6", "another position"),
        ("proof next new", "holds no proof"),
        ("proof show new", "holds no proof"),
        ("proof next new 'f5d6\nf5f6'", "more than one"),
    ] {
        let run = run_in(&folder, line);
        assert!(
            run.status == Some(1) && run.stdout.is_empty() && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
    // A script that missed the refusal must still see whose answer this is.
    let position = GAME.parse::<reversi_core::Game>().unwrap().position();
    assert!(run_in(&folder, "proof show dir").stdout.starts_with(&format!("{position}\n")));
}

#[test]
fn the_workers_are_a_number_from_one() {
    let folder = tempdir().unwrap();
    for workers in ["0", "many"] {
        let run = run_in(&folder, &format!("proof next dir {GAME} --workers {workers}"));
        assert!(run.status == Some(2) && run.stderr.contains("--workers"), "{}", run.stderr);
        assert!(!folder.path().join("dir").exists());
    }
    let run = run_in(&folder, &format!("proof next dir {GAME} --workers 256 --eval classic"));
    assert!(run.status == Some(0) && !run.stdout.is_empty());
    let plan = fs::read(folder.path().join("dir/plan")).unwrap();
    assert!(String::from_utf8_lossy(&plan).contains(r#""workers":256"#));
}
