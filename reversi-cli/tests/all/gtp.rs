//! `reversi gtp`, driven as controllers drive it.

use reversi_core::{Game, Move};

use crate::support::run_with_input;

/// Black must pass, and White then has c3, g3 and b4.
const BLACK_IS_STUCK: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

fn replies_with(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let run = run_with_input(
        &[&["gtp", "--no-book", "--threads", "1", "--hash", "1"], flags].concat(),
        input,
    );
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    assert!(run.stdout.ends_with("\n\n"));
    run.stdout.split_terminator("\n\n").map(|reply| reply.trim_end().into()).collect()
}

/// The replies to `commands` after the moves of a transcript, which are sent without passes.
fn replies_after(transcript: &str, commands: &str) -> Vec<String> {
    let game: Game = transcript.parse().unwrap();
    let placed = game.history().iter().filter(|(_, played)| *played != Move::Pass);
    let plays = Vec::from_iter(placed.map(|(at, played)| format!("play {} {played}\n", at.turn())));
    let mut replies = replies_with(&["--depth", "2"], plays.concat() + commands);
    assert!(replies.drain(..plays.len()).all(|reply| reply == "="));
    replies
}

#[test]
fn the_framing_follows_the_protocol() {
    let input = "7 protocol_version\r\n\n  # a comment\n8\tknown_command\tplay # too\n9 fly\n\
                 list_games\nset_game Othello\nset_game Go\nboardsize 8\nkomi 6.5\nquit\nname\n";
    let expected = [
        "=7 2",
        "=8 true",
        "?9 unknown command",
        "= Othello",
        "=",
        "? unsupported game",
        "=",
        "=",
        "=",
    ];
    assert_eq!(replies_after("", input), expected);
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let too_long = format!("clear_board{}x", " ".repeat(100_000));
    for (line, error) in [
        ("play white a1", "illegal move"),
        ("play white pass", "illegal move"),
        ("play black c3 now", "syntax error"),
        ("play green c3", "syntax error"),
        ("play white c9", "syntax error"),
        ("genmove", "syntax error"),
        ("boardsize 19", "unacceptable size"),
        ("time_left black nan 0", "syntax error"),
        ("komi nan", "syntax error"),
        ("time_settings -1 0 0", "syntax error"),
        ("final_score", "cannot score"),
        (&too_long, "syntax error"),
    ] {
        let replies = replies_after(BLACK_IS_STUCK, &format!("showboard\n{line}\nshowboard"));
        assert_eq!(replies[1], format!("? {error}"));
        assert_eq!(replies[0], replies[2]);
        assert!(replies[0].ends_with("black must pass"));
    }
    let out_of_turn = replies_with(&[], b"play w f5\ngenmove w\n\xff\xfe\nundo\n");
    assert!(out_of_turn.len() == 4 && out_of_turn.iter().all(|reply| reply.starts_with("? ")));
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    let board_after = |commands: &str| {
        let mut replies = replies_after(BLACK_IS_STUCK, &format!("{commands}showboard"));
        assert!(replies.iter().all(|reply| reply.starts_with('=')), "{replies:?}");
        replies.pop()
    };
    let implied = board_after("play W C3\n");
    assert_eq!(board_after("play b PASS\nplay white c3\n"), implied);
    assert_eq!(board_after("genmove black\nplay white c3\n"), implied);

    let replies = replies_after(BLACK_IS_STUCK, "reg_genmove b\ngenmove w");
    assert_eq!(replies[0], "= pass");
    assert!(["= c3", "= g3", "= b4"].contains(&&*replies[1]));

    // Undo takes back one command, with the pass that it implied.
    let before = board_after("");
    assert_ne!(before, implied);
    assert_eq!(board_after("play w c3\nundo\n"), before);
    assert_eq!(board_after("play b pass\nplay w c3\nundo\n"), board_after("play b pass\n"));
    assert_eq!(board_after("reg_genmove w\n"), before);
}

#[test]
fn a_finished_game_is_scored_and_takes_closing_passes() {
    let commands =
        "genmove w\nplay b pass\nfinal_score\nundo\nundo\nfinal_score\nundo\nfinal_score";
    let expected = ["= pass", "=", "= B+64", "=", "=", "= B+64", "=", "? cannot score"];
    assert_eq!(replies_after("e6f4e3f6g5d6e7f5c5", commands), expected);
}

#[test]
fn the_komi_counts_in_the_score() {
    for (komi, score) in
        [("-20", "B+84"), ("6.5", "B+57.5"), ("63.9", "B+0.1"), ("64", "0"), ("70", "W+6")]
    {
        let commands = format!("komi {komi}\nfinal_score\ngogui-rules_final_result");
        let replies = replies_after("e6f4e3f6g5d6e7f5c5", &commands);
        assert_eq!(replies, ["=".into(), format!("= {score}"), format!("= {score}")]);
    }
}

#[test]
fn gogui_can_ask_for_the_rules() {
    let commands = "gogui-rules_side_to_move\ngogui-rules_legal_moves\ngogui-rules_board";
    let replies = replies_after("f5", commands);
    assert_eq!(replies[..2], ["= white", "= F4 D6 F6"]);
    assert_eq!(replies[2].lines().nth(3), Some(". . . X X X . ."));
}

#[test]
fn a_clock_ends_a_search_that_nothing_else_would() {
    for clock in
        ["time_settings 1 0 0", "time_settings 0 1 20", "time_left black 0 0", "time_left b -3 0"]
    {
        let replies = replies_with(&["--depth", "60"], format!("{clock}\ngenmove black\n"));
        assert_eq!(replies[0], "=");
        assert!(["= d3", "= c4", "= f5", "= e6"].contains(&&*replies[1]), "{replies:?}");
    }
}
