//! Building a book, and playing from one.

use std::{fs, io::Write};

use crate::support::{Run, command_in, run, run_in, run_with_input, succeed, test_data};
use serde_json::json;
use tempfile::TempDir;

fn folder_with_book() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games"), "f5d6c3\nf5d6c5\nf5f5\nf5f6\n").unwrap();
    let built = run_in(&folder, "book build games --book b --depth 3 --json");
    assert_eq!((built.status, &built.json()[0]["positions"]), (Some(1), &6.into()));
    assert!(built.stderr.contains("games: line 3"));
    folder
}

fn talk(folder: &TempDir, line: &str, input: &str) -> Run {
    let mut child = command_in(folder, line).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_book_is_shown_grown_exported_and_merged() {
    let folder = folder_with_book();
    let shown = &run_in(&folder, "book show f5 --book b --json").json()[0];
    let games = |square: &str| {
        shown["moves"].as_array().unwrap().iter().find(|m| m["move"] == square).unwrap()["games"]
            .clone()
    };
    assert_eq!(json!([games("d6"), games("f6"), games("f4")]), json!([2, 1, null]));
    assert_eq!(shown["value"], shown["moves"][0]["value"]);
    let lines = run_in(&folder, "book export f5d6 --book b").stdout;
    assert!(lines == "f5d6c3\nf5d6c5\n" || lines == "f5d6c5\nf5d6c3\n");

    let grown =
        run_in(&folder, "book grow --book b --depth 3 --positions 60 --json").json().remove(0);
    assert!(grown["positions"].as_u64() >= Some(60));
    assert_eq!(
        run_in(&folder, "book merge b --book copy --json").json()[0]["added"],
        grown["positions"]
    );
    assert_eq!(run_in(&folder, "book grow --book copy --depth 3 --time 50ms").status, Some(0));
    assert_eq!(run_in(&folder, "book check --book copy --json").json()[0]["faults"], 0);
}

#[test]
fn the_bundled_book_is_sound() {
    let checked = &run(&["book", "check", "--json"]).json()[0];
    assert!(checked["positions"].as_u64() >= Some(10_000) && checked["faults"] == 0);
}

#[test]
fn book_moves_are_marked_and_can_be_turned_off() {
    let marks = [
        ("gtp", "genmove b\n", "is a book move"),
        ("nboard", "go\n", "book "),
        ("play", "f5\n", "from its book"),
    ];
    for (command, input, mark) in marks {
        let is_marked = |flag| {
            let run = run_with_input(&[command, "--level=2", flag], input);
            (run.stdout + &run.stderr).contains(mark)
        };
        assert!(is_marked("--variety=0") && !is_marked("--no-book"), "{command}");
    }
    let searched = &run(&["search", "--depth", "2", "--json"]).json()[0];
    assert!(searched["depth"] == 2 && searched["nodes"].as_u64() > Some(0));
}

#[test]
fn nboard_learns_into_its_file() {
    let folder = folder_with_book();
    let replies = talk(
        &folder,
        "nboard --book b",
        "set depth 3\nset game (;GM[Othello]B[f5]W[f4]B[e3];)\nlearn\nhint 1\n",
    );
    assert!(replies.stdout.contains("learned\nbook "), "{}", replies.stdout);
    assert_eq!(run_in(&folder, "book check --book b --json").json()[0]["positions"], 8);
}

#[test]
fn a_second_writer_is_refused_and_a_killed_one_leaves_the_book() {
    let folder = folder_with_book();
    let before = fs::read(folder.path().join("b")).unwrap();
    let (held, _) = reversi_lab::book::BookFile::open(folder.path().join("b")).unwrap();
    let refused = run_in(&folder, "book learn f5f4 --book b --depth 1");
    assert!(refused.status == Some(1) && refused.stderr.contains("another process"));
    assert_eq!(fs::read(folder.path().join("b")).unwrap(), before);
    drop(held);

    let mut grower = command_in(&folder, "book grow --book b --time 1h").spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    grower.kill().and_then(|()| grower.wait()).unwrap();
    assert_eq!(
        run_in(&folder, "book learn f5f4 --book b --depth 1 --json").json()[0]["positions"],
        7
    );
}

#[test]
fn every_legal_move_is_shown() {
    let folder = folder_with_book();
    let shown = run_in(&folder, "book show f5d6 --book b").stdout;
    assert!(shown.lines().count() == 2 + 5 && shown.ends_with("not in the book\n"), "{shown}");
    let shown = &run_in(&folder, "book show f5d6 --book b --json").json()[0];
    let count = |field: &str| shown[field].as_array().unwrap().len();
    assert_eq!(count("moves") + count("other_moves"), 5);
}

#[test]
fn a_move_whose_games_were_not_counted_has_a_blank() {
    let shown = run_in(&folder_with_book(), "book show f5 --book b").stdout;
    let f4 = shown.lines().find(|line| line.starts_with("f4")).unwrap();
    assert_eq!(Vec::from_iter(f4.split_whitespace().skip(3)), ["leaves", "the", "book"]);
}

#[test]
fn a_line_is_grown_and_deepened() {
    let folder = folder_with_book();
    succeed(&folder, "book grow f5f4e3 --book b --depth 3 --positions 30");
    succeed(&folder, "book deepen f5f4e3 --book b --depth 5 --searches 1000");
    let depth = |line| {
        let shown = run_in(&folder, &format!("book show {line} --book b --json")).json();
        shown[0]["moves"][0]["depth"].as_u64()
    };
    assert!(depth("f5f4e3") >= Some(5) && depth("f5d6c3") == Some(3));
}

#[test]
fn other_programs_books_are_written_and_read_but_never_changed() {
    for program in ["edax", "egaroucid"] {
        let folder = folder_with_book();
        succeed(&folder, &format!("book export --book b --to {program} --out theirs"));
        let before = fs::read(folder.path().join("theirs")).unwrap();
        assert_eq!(run_in(&folder, "book check --book theirs --json").json()[0]["positions"], 6);
        assert!(talk(&folder, "gtp --book theirs", "genmove b\n").stderr.contains("a book move"));
        succeed(&folder, "match engine:depth=1,book=theirs random --games 2");
        succeed(&folder, "book merge theirs --book ours");

        let refused = run_in(&folder, "book learn f5f4 --book theirs");
        assert!(
            refused.status == Some(1) && refused.stderr.contains("merge"),
            "{}",
            refused.stderr
        );
        talk(&folder, "nboard --book theirs", "set game (;GM[Othello]B[f5]W[f4];)\nlearn\n");
        assert_eq!(
            run_in(&folder, "book export --book theirs --to edax --out theirs").status,
            Some(1)
        );
        assert_eq!(fs::read(folder.path().join("theirs")).unwrap(), before);
    }
}

#[test]
fn a_drill_names_a_bad_line_and_sums_up_the_others() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("white.txt"), "# Mine\nf5d6c3d3\nf5f5\nf5d6c5f4\n").unwrap();
    let drilled = talk(&folder, "play --drill white.txt --side white", "d6\nd3\nd6\nhint\n");
    assert!(drilled.status == Some(1) && drilled.stderr.contains("line 3"), "{}", drilled.stderr);
    let summary = "2 lines: 1 right at once, 0 after a slip, 1 not done\nafter f5d6c5, play f4\n";
    assert!(drilled.stdout.ends_with(summary), "{}", drilled.stdout);
}

#[test]
#[ignore = "needs the books in REVERSI_TEST_DATA"]
fn real_files_of_other_programs_open() {
    for (file, positions) in [("edax-test-book.dat", 38), ("egaroucid-empty.egbk3", 1)] {
        let path = test_data().join("openings").join(file);
        let checked = run(&["book", "check", "--json", "--book", path.to_str().unwrap()]).json();
        assert_eq!(checked, [json!({ "positions": positions, "faults": 0 })]);
    }
}
