//! Serving a player of one's own. The tests of the command and of matches cover the rest.

use reversi_core::Square;
use reversi_protocol::gtp;
use reversi_search::player::{NewGame, Player, PlayerError, Turn};

/// Gives its answers in turn, and notes what it is told.
struct Scripted(Vec<Result<Square, PlayerError>>, Vec<String>);

impl Player for Scripted {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.1.push(format!("seed {}", game.seed()));
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        self.1.push(format!("{:?}", turn.clock().map(|clock| clock.remaining().as_secs())));
        self.0.remove(0)
    }
}

#[test]
fn gtp_serves_any_player_and_survives_its_faults() {
    let broken = PlayerError::failed("no\nidea");
    let answers = vec![Ok(Square::A1), Err(broken), Err(PlayerError::Resigned), Ok(Square::F5)];
    let (mut player, mut replies, mut log) =
        (Scripted(answers, Vec::new()), Vec::new(), Vec::new());
    let commands =
        "name\ngenmove b\ngenmove b\ngenmove b\ntime_settings 60 0 0\nclear_board\ngenmove b\n";
    let server = gtp::Server::new(&mut player).with_name("two\nlines", "1").with_seed(5);
    server.serve(commands.as_bytes(), &mut replies, &mut log).unwrap();

    let failed = "? the engine failed";
    let expected = [r"= two\nlines", failed, failed, "= resign", "= ", "= ", "= f5", ""];
    assert_eq!(String::from_utf8(replies).unwrap(), expected.join("\n\n"));
    assert_eq!(player.1, ["seed 5", "None", "None", "None", "seed 6", "Some(60)"]);
    let log = String::from_utf8(log).unwrap();
    assert!(log.contains("a1 is illegal") && log.contains(r"no\nidea"), "{log}");
}
