//! `--skill` in `play` and `gtp`.

use std::collections::HashSet;

use crate::support::{Run, run_with_input};

/// The engine's answer to f5.
fn reply(command: &str, skill: u8, seed: u64) -> Run {
    let input = if command == "gtp" { "play black f5\ngenmove white\n" } else { "f5\n" };
    let line =
        format!("{command} --skill {skill} --seed {seed} --hash 1 --threads 1 --eval fitted");
    let run = run_with_input(&Vec::from_iter(line.split(' ')), input);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run
}

/// Both commands end their output with the square.
fn square(run: &Run) -> String {
    let text = run.stdout.trim_end();
    text[text.len() - 2..].into()
}

#[test]
fn the_seed_decides_a_beginners_move_alike_in_both_commands() {
    let replies = |command| Vec::from_iter((0..12).map(|seed| square(&reply(command, 1, seed))));
    let played = replies("play");
    assert_eq!(played, replies("gtp"));
    assert_eq!(HashSet::from_iter(played), HashSet::from(["d6", "f4", "f6"].map(String::from)));
}

#[test]
fn only_a_strong_skill_knows_the_book() {
    for (skill, knows) in [(16, false), (17, true)] {
        assert_eq!(reply("play", skill, 0).stdout.contains("from its book"), knows);
        assert_eq!(reply("gtp", skill, 0).stderr.contains("is a book move"), knows);
    }
}
