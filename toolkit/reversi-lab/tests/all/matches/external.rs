#![cfg(target_os = "linux")]

use std::{fs, thread, time::Duration};

use reversi_core::{Game, Square};
use reversi_lab::arena::{Arena, Entrant, ForfeitKind};
use reversi_protocol::gtp::GtpPlayer;
use reversi_search::{
    Cancel, Clock,
    player::{NewGame, Player, PlayerError, Turn},
};
use tempfile::TempDir;

use super::{play, random};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/all/matches/mock-engine.sh");

struct Mock(TempDir);

impl Mock {
    fn new() -> Mock {
        Mock(TempDir::new().unwrap())
    }

    fn spawner(&self, answer: &str) -> impl Fn() -> Result<GtpPlayer, PlayerError> + use<> {
        let arguments = [SCRIPT, self.0.path().to_str().unwrap(), answer].map(String::from);
        move || GtpPlayer::spawn("sh", &arguments)
    }

    fn log(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// Checks how often the engine was started, and that neither it nor its child lives on.
    fn assert_all_ended(&self, starts: usize) {
        assert_eq!(self.log("pids").lines().count(), starts);
        for pid in self.log("pids").split_whitespace() {
            let status = || fs::read_to_string(format!("/proc/{pid}/status"));
            wait_until(|| !status().is_ok_and(|status| !status.contains("zombie")));
        }
    }
}

fn wait_until(holds: impl Fn() -> bool) {
    let came_true = (0..6000).any(|_| {
        holds() || {
            thread::sleep(Duration::from_millis(10));
            false
        }
    });
    assert!(came_true);
}

#[test]
fn a_faulty_engine_forfeits_is_restarted_and_leaves_no_process() {
    use ForfeitKind::*;

    for (answer, kind, reason) in [
        (
            "crash",
            Failure,
            r#"ended at `genmove black` (exit status: 3, after writing "out of memory")"#,
        ),
        ("flood", Failure, "wrote without end after `genmove black`"),
        ("= D4", IllegalMove, "d4 is illegal: the square is taken"),
        ("= PASS", Failure, "passed although it has a move"),
        ("= \x1b[2J", Failure, r#"answered "\u{1b}[2J", which is no square"#),
        ("? busy", Failure, r#"refused `genmove black`: "busy""#),
        ("= resign", Resignation, "resigned"),
    ] {
        let mock = Mock::new();
        let arena = Arena::new([Entrant::new("mock", mock.spawner(answer)), random()]).unwrap();
        let (records, results) = play(&arena.with_pairs(1));
        let forfeit = records[0].forfeit().unwrap();
        assert_eq!((forfeit.kind(), &*forfeit.to_string()), (kind, reason));
        assert_eq!(results.between(0, 1).forfeits(), 2);
        mock.assert_all_ended(2);
    }
}

#[test]
fn a_hung_engine_is_timed_out_and_started_again() {
    let (mock, game) = (Mock::new(), Game::new());
    let mut player = mock.spawner("hang")().unwrap();
    let turn = Turn::new(&game).unwrap();
    let error = player.choose(&turn.clone().with_clock(Clock::new(Duration::from_millis(30))));
    assert!(error.unwrap_err().to_string().starts_with("did not answer `genmove black`"));
    mock.assert_all_ended(1);

    player.start_game(&NewGame::default()).unwrap();
    let error = player.with_timeout(Duration::from_millis(30)).choose(&turn);
    assert!(error.unwrap_err().to_string().starts_with("did not answer"));
    mock.assert_all_ended(2);
}

#[test]
fn cancelling_ends_a_hung_engine_and_is_no_forfeit() {
    let (mock, cancel) = (Mock::new(), Cancel::new());
    let arena = Arena::new([Entrant::new("mock", mock.spawner("hang")), random()]).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            wait_until(|| mock.log("commands").contains("genmove"));
            cancel.cancel();
        });
        assert_eq!(play(&arena.with_cancel(cancel.clone())).1.games(), 0);
    });
    mock.assert_all_ended(1);
}

#[test]
fn an_engine_hears_each_move_once_and_never_a_pass() {
    let mock = Mock::new();
    let mut player = mock.spawner("= c3")().unwrap();
    let clock = Clock::new(Duration::from_millis(90_500));
    player.start_game(&NewGame::default().with_clock(clock.clone())).unwrap();

    let mut game: Game = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8 pass".parse().unwrap();
    assert_eq!(player.choose(&Turn::new(&game).unwrap().with_clock(clock)).unwrap(), Square::C3);
    game.play(Square::C3).unwrap();
    let reply = Turn::new(&game).unwrap().squares()[0];
    game.play(reply).unwrap();
    player.choose(&Turn::new(&game).unwrap()).unwrap();
    drop(player);

    let commands = mock.log("commands").replace('\n', ";");
    let start = "list_commands;set_game Othello;boardsize 8;clear_board;time_settings 90 0 0;";
    assert!(commands.starts_with(&format!("{start}play black e6;play white f6;")), "{commands}");
    let end = "play white f8;time_left white 90 0;genmove white;";
    assert!(
        commands.ends_with(&format!("{end}play black {reply};genmove white;quit;")),
        "{commands}"
    );
    mock.assert_all_ended(1);
}

#[test]
fn a_program_that_cannot_start_stops_the_match() {
    let missing = Entrant::new("missing", || GtpPlayer::spawn("./no such engine", [""; 0]));
    let error = Arena::new([random(), missing]).unwrap().run([Game::new()]).unwrap_err();
    assert!(error.to_string().starts_with(r#"player missing: cannot start "./no such engine""#));
}
