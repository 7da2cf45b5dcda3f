//! Evolving a tree, and playing with one.

use std::fs;

use crate::support::{run, run_in, test_data};

#[test]
fn an_evolved_tree_plays_and_searches() {
    let folder = tempfile::tempdir().unwrap();
    let evolve = "evolve --population 20 --generations 3 --out tree --opponent 2:random --opponent gain:depth=2 --json";
    let lines = run_in(&folder, evolve).json();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| line["generation"].as_u64())),
        [Some(1), Some(2), Some(3)]
    );
    assert_eq!(lines[2]["best"], fs::read_to_string(folder.path().join("tree")).unwrap().trim());
    assert_eq!(run_in(&folder, evolve).json(), lines);

    let played = run_in(&folder, "match expr:tree engine:depth=2,eval=tree --games 4 --json");
    assert_eq!(played.json().pop().unwrap()["games"], 4);
}

#[test]
fn a_kept_checkpoint_takes_more_generations() {
    let folder = tempfile::tempdir().unwrap();
    let evolve =
        |flags: &str| run_in(&folder, &format!("evolve --population 10 --out tree --json {flags}"));
    evolve("--generations 2 --checkpoint run");
    assert_eq!(
        evolve("--generations 4 --checkpoint run").json(),
        evolve("--generations 4").json()[2..]
    );
    assert_eq!(evolve("--checkpoint run --seed 1").status, Some(1));
    assert_eq!(evolve("--mutation 1.5").status, Some(2));
}

#[test]
fn a_faulty_tree_is_refused_with_its_place() {
    let refused = run(&["match", "expr:(+ black)", "random"]);
    assert_eq!(refused.status, Some(1));
    assert!(refused.stderr.contains("line 1, column 9: expected a tree"), "{}", refused.stderr);
}

#[test]
#[ignore = "needs the trees in REVERSI_TEST_DATA"]
fn the_published_trees_load_and_play() {
    let trees = fs::read_to_string(test_data().join("gp-individuals.txt")).unwrap();
    assert_eq!(trees.lines().count(), 2);
    for tree in trees.lines() {
        let played = run(&["match", &format!("expr:{tree}"), "random", "--games", "20", "--json"]);
        assert_eq!(played.json().pop().unwrap()["games"], 20);
    }
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_no_checkpoint() {
    let run = run_in(&tempfile::tempdir().unwrap(), "evolve --out best --checkpoint /dev/zero");
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("/dev/zero: the file is damaged or of another kind"));
}
