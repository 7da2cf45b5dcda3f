//! `reversi nboard`, driven as the GUI drives it.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout},
};

use reversi_core::{Game, Move, record::Record};
use reversi_formats::{Format, Tags};

use crate::support::{command, run_with_input};

/// Black must pass.
const STUCK: &str = "F5D6C5F4D3E3F2C6G5B5A5B4B3C4C3A6A7A3F3E6C7B6D7D8B8E7F7E8C8A8A4F8A2B7";

struct Gui {
    engine: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn start() -> Gui {
        let mut engine = command(&["nboard", "--no-book"]).spawn().unwrap();
        let replies = BufReader::new(engine.stdout.take().unwrap()).lines();
        let mut gui = Gui { engine, replies };
        gui.ask("nboard 2\nset contempt 0\nset depth 2\nping 0", "pong 0");
        gui
    }

    /// The replies up to the first that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut replies = Vec::new();
        while replies.last().is_none_or(|reply: &String| !reply.starts_with(last)) {
            replies.push(self.replies.next().unwrap().unwrap());
        }
        replies
    }

    fn go(&mut self, commands: &str) -> Move {
        let reply = self.ask(&format!("{commands}\ngo"), "===").pop().unwrap();
        reply[4..6].parse().unwrap()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.engine.kill().and_then(|()| self.engine.wait()).unwrap();
    }
}

fn set_game(game: &Game) -> String {
    format!("set game {}", Format::Ggf.display(&Record::Game(game.clone()), &Tags::default()))
}

#[test]
fn whole_games_are_played_with_hints_and_passes() {
    let mut gui = Gui::start();
    for opening in ["", "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"] {
        let mut game: Game = opening.parse().unwrap();
        let mut update = set_game(&game);
        while game.position().outcome().is_none() {
            // `learn` marks the end of the hints, which have no marker of their own.
            let hints = gui.ask(&format!("{update}\nhint 2\nlearn"), "learned");
            let lines = Vec::from_iter(hints.iter().filter(|line| line.starts_with("search ")));
            let board = game.board();
            assert!(lines.len() >= board.legal_moves().count().min(2));
            assert!(
                lines.iter().all(|line| board.play(line[7..9].parse::<Move>().unwrap()).is_ok())
            );
            assert_eq!(lines.last().unwrap().ends_with(" 0 100%"), board.empties().count() <= 12);

            let played = gui.go("");
            game.play(played).unwrap();
            update = format!("move {}/0.5/1.25", played.to_string().replace("pass", "PA"));
        }
        assert!(opening.is_empty() || game.moves().any(|played| played == Move::Pass));

        let analysis = gui.ask(&format!("{update}\nanalyze"), "analysis 0 ");
        let (plies, result) =
            (game.moves().len(), game.position().final_score(reversi_core::Color::Black));
        assert_eq!(
            (analysis.len(), &analysis[0]),
            (plies + 1, &format!("analysis {plies} {}.00", result.get()))
        );
    }
}

#[test]
fn a_pass_at_the_end_of_a_game_is_honoured() {
    let (mut gui, mut game) = (Gui::start(), STUCK.parse::<Game>().unwrap());
    assert_eq!(gui.go(&set_game(&game)), Move::Pass);
    game.play(Move::Pass).unwrap();
    let reply = gui.go(&set_game(&game).replace("B[PA]", "B[PA//3.107]"));
    assert!(reply != Move::Pass && game.play(reply).is_ok());
}

#[test]
fn ping_ends_a_search_and_nothing_of_it_follows() {
    let mut gui = Gui::start();
    for request in ["go", "hint 4"] {
        gui.ask(&format!("set depth 60\n{request}"), "search ");
        assert!(!gui.ask("ping 1", "pong 1").iter().any(|reply| reply.starts_with("===")));
        assert_eq!(gui.ask("learn", "learned"), ["learned"]);
    }
}

#[test]
fn the_clock_ends_a_search_that_the_depth_would_not() {
    let game = set_game(&Game::new()).replace("TY[8]", "TY[8]TI[0:02]");
    assert!(Game::new().play(Gui::start().go(&format!("set depth 60\n{game}"))).is_ok());
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let mut gui = Gui::start();
    let before = gui.go("move F5");
    let long = format!("move {}", "x".repeat(1 << 17));
    for line in [
        "move A1",
        "move PA",
        "move",
        "set depth 0",
        "set depth x",
        "hint 0",
        "ping x",
        "set game",
        "set game (;GM[Othello]B[d3]W[a1];)",
        &long,
    ] {
        assert!(gui.ask(line, "")[0].starts_with("status error: "), "{line}");
    }
    assert_eq!(gui.go("set colour green\nwhatever"), before);
}

#[test]
fn a_script_gets_its_answer_before_the_engine_quits() {
    for depth in [2, 60] {
        let run =
            run_with_input(&["nboard", "--no-book"], format!("set depth {depth}\ngo\nquit\n"));
        assert!(run.status == Some(0) && run.stdout.lines().last().unwrap().starts_with("=== "));
    }
}

#[test]
fn the_engine_thinks_on_when_its_main_time_is_spent() {
    let game = "(;GM[Othello]TI[0:10]B[F5//11]W[D6//1];)";
    let replies = Gui::start().ask(&format!("set depth 6\nset game {game}\ngo"), "===");
    assert!(replies.iter().any(|reply| reply.starts_with("search") && reply.ends_with(" 0 6")));
}
