//! An external program as a player.
//!
//! Engines disagree on passes, ids and scoring, so none of them is used: no
//! pass is sent, a side without a square is never asked, and the caller scores.

mod connection;
mod pipes;

use std::{ffi::OsString, process::Command, time::Duration};

use connection::{Connection, GtpError};
use reversi_core::{Game, Move, Position, Square};
use reversi_search::{
    Cancel,
    player::{NewGame, Player, PlayerError, Turn},
};

/// A program that speaks the Go Text Protocol for Othello.
///
/// The program is killed after any fault and started again for the next game.
/// It ends with this value, and on Unix so do the processes that it started.
///
/// ```no_run
/// use reversi_protocol::gtp::GtpPlayer;
///
/// let rhino = GtpPlayer::spawn("gtp-rhino", ["-l", "3"])?;
/// # Ok::<_, reversi_search::player::PlayerError>(())
/// ```
#[derive(Debug)]
pub struct GtpPlayer {
    command: Command,
    timeout: Duration,
    connection: Option<Connection>,
    /// The optional commands that the program has, once it has been asked.
    commands: Option<Vec<String>>,
    /// The game as the program knows it, if it has been told of one.
    known: Option<Game>,
}

impl GtpPlayer {
    /// Starts a program, with no shell in between.
    ///
    /// # Errors
    ///
    /// If the system cannot start it.
    pub fn spawn(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item: Into<OsString>>,
    ) -> Result<GtpPlayer, PlayerError> {
        let mut command = Command::new(program.into());
        command.args(arguments.into_iter().map(Into::into));
        let connection = Some(Connection::open(&mut command)?);
        let timeout = Duration::from_secs(60);
        Ok(GtpPlayer { command, timeout, connection, commands: None, known: None })
    }

    /// How long a reply may take before the program counts as hung, a minute by default.
    /// For a move on a game clock, the clock decides instead.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> GtpPlayer {
        GtpPlayer { timeout, ..self }
    }

    /// Whether the program lists `time_settings` or `time_left`. If not, it is never told of a clock.
    ///
    /// # Errors
    ///
    /// If it fails to answer, or the wait is cancelled.
    pub fn has_time_commands(&mut self, cancel: &Cancel) -> Result<bool, PlayerError> {
        self.lists("time_settings", cancel)
            .and_then(|has_settings| Ok(has_settings || self.lists("time_left", cancel)?))
            .map_err(|error| self.abandon(error))
    }

    fn ask_within(
        &mut self,
        command: &str,
        timeout: Duration,
        cancel: &Cancel,
    ) -> Result<String, GtpError> {
        let connection = match &mut self.connection {
            Some(connection) => connection,
            closed => closed.insert(Connection::open(&mut self.command)?),
        };
        connection.ask(command, timeout, cancel)
    }

    fn ask(&mut self, command: &str, cancel: &Cancel) -> Result<String, GtpError> {
        self.ask_within(command, self.timeout, cancel)
    }

    fn lists(&mut self, name: &str, cancel: &Cancel) -> Result<bool, GtpError> {
        if self.commands.is_none() {
            let list = unless_refused(self.ask("list_commands", cancel))?;
            self.commands = Some(list.split_whitespace().map(String::from).collect());
        }
        Ok(self.commands.iter().flatten().any(|listed| listed == name))
    }

    /// Sends a command that a game can do without, if the program lists it.
    fn offer(&mut self, name: &str, arguments: &str, cancel: &Cancel) -> Result<(), GtpError> {
        if self.lists(name, cancel)? {
            unless_refused(self.ask(&format!("{name} {arguments}"), cancel))?;
        }
        Ok(())
    }

    fn clear_board(&mut self, cancel: &Cancel) -> Result<(), GtpError> {
        self.offer("set_game", "Othello", cancel)?;
        self.ask("boardsize 8", cancel)?;
        self.ask("clear_board", cancel)?;
        self.known = Some(Game::new());
        Ok(())
    }

    fn prepare(&mut self, game: &NewGame) -> Result<(), GtpError> {
        self.clear_board(game.cancel())?;
        let Some(clock) = game.clock() else { return Ok(()) };
        // GTP counts whole seconds and has no increment: `time_left` keeps the engine right.
        // No time at all would mean no limit.
        let seconds = clock.remaining().as_secs().max(1);
        self.offer("time_settings", &format!("{seconds} 0 0"), game.cancel())
    }

    /// Sends the moves that the program has not seen.
    fn catch_up(&mut self, game: &Game, cancel: &Cancel) -> Result<(), GtpError> {
        if game.start() != Position::START {
            return Err(GtpError::SetUpPosition);
        }
        let known = self.known.as_ref().map(Game::history);
        let news = known.and_then(|known| game.history().strip_prefix(known));
        if news.is_none() {
            self.clear_board(cancel)?;
        }
        for (before, played) in news.unwrap_or(game.history()) {
            if let Move::Place(square) = played {
                self.ask(&format!("play {} {square}", before.turn()), cancel)?;
            }
        }
        Ok(())
    }

    fn generate(&mut self, turn: &Turn<'_>) -> Result<Square, GtpError> {
        let (color, cancel) = (turn.game().position().turn(), turn.cancel());
        self.catch_up(turn.game(), cancel)?;
        let left = turn.clock().map(|clock| clock.remaining());
        if let Some(left) = left {
            self.offer("time_left", &format!("{color} {} 0", left.as_secs()), cancel)?;
        }
        let reply =
            self.ask_within(&format!("genmove {color}"), left.unwrap_or(self.timeout), cancel)?;
        let square = match reply.parse() {
            Ok(Move::Place(square)) => square,
            Ok(Move::Pass) => return Err(GtpError::UnforcedPass),
            Err(_) if reply.eq_ignore_ascii_case("resign") => return Err(GtpError::Resigned),
            Err(_) => return Err(GtpError::NoSquare { reply }),
        };
        let mut game = turn.game().clone();
        self.known = game.play(square).is_ok().then_some(game);
        Ok(square)
    }

    /// After a fault there is no telling what state the program is in.
    fn abandon(&mut self, error: GtpError) -> PlayerError {
        (self.connection, self.known) = (None, None);
        error.into()
    }
}

impl Player for GtpPlayer {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.prepare(game).map_err(|error| self.abandon(error))
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        self.generate(turn).map_err(|error| self.abandon(error))
    }
}

fn unless_refused(reply: Result<String, GtpError>) -> Result<String, GtpError> {
    match reply {
        Err(GtpError::Refused { .. }) => Ok(String::new()),
        other => other,
    }
}
