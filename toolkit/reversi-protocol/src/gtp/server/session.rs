//! What each GTP command does. Each reads all of its arguments before it changes anything.

use std::{
    fmt,
    io::Write,
    str::FromStr,
    time::{Duration, Instant},
};

use reversi_core::{Color, Move, Square};
use reversi_formats::text::printable;
use reversi_search::player::{NewGame, Player, PlayerError, Turn};

use super::{
    board::GtpBoard,
    time::{GtpClock, TimeSettings},
};

/// A move costs this much on the controller's clock beyond the time that we see.
const LAG: Duration = Duration::from_millis(10);

type Reply = Result<String, ErrorReply>;
type Handler = fn(&mut Session<'_>, &[&str]) -> Reply;

/// Each command with its number of arguments.
const COMMANDS: &[(&str, usize, Handler)] = &[
    ("protocol_version", 0, |_, _| Ok("2".into())),
    ("name", 0, |session, _| Ok(session.name.into())),
    ("version", 0, |session, _| Ok(session.version.into())),
    ("known_command", 1, |_, words| Ok(find(words[0]).is_some().to_string())),
    ("list_commands", 0, |_, _| Ok(Vec::from_iter(COMMANDS.iter().map(|c| c.0)).join("\n"))),
    ("quit", 0, |session, _| session.quit()),
    ("list_games", 0, |_, _| Ok("Othello".into())),
    ("set_game", 1, |session, words| session.set_game(words)),
    ("boardsize", 1, |session, words| session.boardsize(words)),
    ("clear_board", 0, |session, _| session.clear_board()),
    ("komi", 1, |session, words| session.komi(words)),
    ("play", 2, |session, words| session.play(words)),
    ("genmove", 1, |session, words| session.genmove(words)),
    ("reg_genmove", 1, |session, words| Ok(move_name(session.choose(parse(words[0])?)?))),
    ("undo", 0, |session, _| done(session.board.undo().ok_or(ErrorReply::CannotUndo))),
    ("time_settings", 3, |session, words| session.time_settings(words)),
    ("time_left", 3, |session, words| session.time_left(words)),
    ("final_score", 0, |session, _| session.final_score().ok_or(ErrorReply::CannotScore)),
    ("showboard", 0, |session, _| session.showboard()),
    ("gogui-rules_game_id", 0, |_, _| Ok("Othello".into())),
    ("gogui-rules_board_size", 0, |_, _| Ok("8".into())),
    ("gogui-rules_board", 0, |session, _| session.rules_board()),
    ("gogui-rules_legal_moves", 0, |session, _| session.legal_moves()),
    ("gogui-rules_side_to_move", 0, |session, _| Ok(session.board.position().turn().to_string())),
    ("gogui-rules_final_result", 0, |session, _| {
        Ok(session.final_score().unwrap_or_else(|| "the game is not over".into()))
    }),
];

/// Controllers compare these messages, so they carry no detail.
#[derive(Clone, Copy)]
pub(super) enum ErrorReply {
    UnknownCommand,
    SyntaxError,
    IllegalMove,
    WrongColor,
    UnacceptableSize,
    UnsupportedGame,
    CannotUndo,
    CannotScore,
    EngineFailure,
}

impl fmt::Display for ErrorReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ErrorReply::UnknownCommand => "unknown command",
            ErrorReply::SyntaxError => "syntax error",
            ErrorReply::IllegalMove => "illegal move",
            ErrorReply::WrongColor => "it is the other side's turn",
            ErrorReply::UnacceptableSize => "unacceptable size",
            ErrorReply::UnsupportedGame => "unsupported game",
            ErrorReply::CannotUndo => "cannot undo",
            ErrorReply::CannotScore => "cannot score",
            ErrorReply::EngineFailure => "the engine failed",
        })
    }
}

pub(super) struct Session<'a> {
    player: &'a mut dyn Player,
    name: &'a str,
    version: &'a str,
    /// The seed of the next game.
    seed: u64,
    log: &'a mut dyn Write,
    /// Whether the player has been told of the current game.
    has_started: bool,
    board: GtpBoard,
    /// As in Go, it holds until it is set again.
    komi: f64,
    time_settings: TimeSettings,
    /// Black's time comes first.
    time_left: [Option<GtpClock>; 2],
    has_quit: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        player: &'a mut dyn Player,
        [name, version]: [&'a str; 2],
        seed: u64,
        log: &'a mut dyn Write,
    ) -> Session<'a> {
        Session {
            player,
            name,
            version,
            seed,
            log,
            has_started: false,
            board: GtpBoard::default(),
            komi: 0.0,
            time_settings: TimeSettings::default(),
            time_left: [None; 2],
            has_quit: false,
        }
    }

    pub(super) fn answer(&mut self, command: &str, arguments: &[&str]) -> Reply {
        let (count, handler) = find(command).ok_or(ErrorReply::UnknownCommand)?;
        if arguments.len() == count {
            handler(self, arguments)
        } else {
            Err(ErrorReply::SyntaxError)
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn quit(&mut self) -> Reply {
        self.has_quit = true;
        Ok(String::new())
    }

    fn set_game(&mut self, words: &[&str]) -> Reply {
        let is_ours = ["Othello", "Reversi"].iter().any(|game| game.eq_ignore_ascii_case(words[0]));
        if is_ours { Ok(String::new()) } else { Err(ErrorReply::UnsupportedGame) }
    }

    fn boardsize(&mut self, words: &[&str]) -> Reply {
        match parse::<i64>(words[0])? {
            8 => self.clear_board(),
            _ => Err(ErrorReply::UnacceptableSize),
        }
    }

    fn clear_board(&mut self) -> Reply {
        self.board = GtpBoard::default();
        self.time_left = [self.time_settings.at_start(); 2];
        done(self.start_game())
    }

    fn komi(&mut self, words: &[&str]) -> Reply {
        let komi: f64 = parse(words[0])?;
        if !(komi as f32).is_finite() {
            return Err(ErrorReply::SyntaxError);
        }
        self.komi = komi;
        Ok(String::new())
    }

    fn final_score(&self) -> Option<String> {
        self.board.final_score(self.komi)
    }

    fn start_game(&mut self) -> Result<(), ErrorReply> {
        let mut game = NewGame::default().with_seed(self.seed);
        if let Some(left) = self.time_settings.at_start() {
            game = game.with_clock(self.time_settings.clock(left));
        }
        let outcome = self.player.start_game(&game);
        (self.seed, self.has_started) = (self.seed.wrapping_add(1), outcome.is_ok());
        outcome.map_err(|error| self.failure(error))
    }

    /// Controllers compare refusals, so the cause goes to the log.
    fn failure(&mut self, cause: impl fmt::Display) -> ErrorReply {
        let _ = writeln!(self.log, "the player failed: {}", printable(&cause.to_string()));
        ErrorReply::EngineFailure
    }

    fn play(&mut self, words: &[&str]) -> Reply {
        done(self.board.play(parse(words[0])?, parse(words[1])?).ok_or(ErrorReply::IllegalMove))
    }

    fn genmove(&mut self, words: &[&str]) -> Reply {
        let (color, start) = (parse(words[0])?, Instant::now());
        let Some(chosen) = self.choose(color)? else { return Ok(move_name(None)) };
        self.board.play(color, chosen).ok_or(ErrorReply::EngineFailure)?;
        if let Some(left) = &mut self.time_left[color as usize] {
            *left = self.time_settings.after_move(*left, start.elapsed() + LAG);
        }
        Ok(chosen.to_string())
    }

    /// There is no move if the player resigns.
    fn choose(&mut self, color: Color) -> Result<Option<Move>, ErrorReply> {
        let game = self.board.game_for(color).ok_or(ErrorReply::WrongColor)?;
        let Some(mut turn) = Turn::new(&game) else { return Ok(Some(Move::Pass)) };
        if !self.has_started {
            self.start_game()?;
        }
        if let Some(left) = self.time_left[color as usize] {
            turn = turn.with_clock(self.time_settings.clock(left));
        }
        let square = match self.player.choose(&turn) {
            Err(PlayerError::Resigned) => return Ok(None),
            choice => choice.map_err(|error| self.failure(error))?,
        };
        game.board().play(square).map_err(|illegal| self.failure(illegal))?;
        if self.player.chose_from_book() {
            let value = self.player.last_report().map(|report| format!(" ({})", report.score()));
            let _ = writeln!(self.log, "{square} is a book move{}", value.unwrap_or_default());
        }
        Ok(Some(square.into()))
    }

    fn time_settings(&mut self, words: &[&str]) -> Reply {
        let (main, period, moves) = (seconds(words[0])?, seconds(words[1])?, parse(words[2])?);
        self.time_settings = TimeSettings { main, period, moves };
        self.time_left = [self.time_settings.at_start(); 2];
        Ok(String::new())
    }

    fn time_left(&mut self, words: &[&str]) -> Reply {
        // GoGui counts on below zero after an overrun.
        let is_overrun = parse::<f64>(words[1])? < 0.0;
        let time = if is_overrun { Duration::ZERO } else { seconds(words[1])? };
        let left = GtpClock { time, moves: parse(words[2])? };
        let own = &mut self.time_left[parse::<Color>(words[0])? as usize];
        *own = Some(if is_overrun { left } else { left.refined_by(*own) });
        Ok(String::new())
    }

    fn showboard(&mut self) -> Reply {
        Ok(format!("\n{}", self.board.position().diagram()))
    }

    /// GoGui reads the rows from its top one, which is row 8.
    fn rules_board(&mut self) -> Reply {
        let position = self.board.position();
        let symbol =
            |&square: &Square| position.color_at(square).map_or('.', Color::symbol).to_string();
        let row = |squares: &[_]| Vec::from_iter(squares.iter().map(symbol)).join(" ");
        Ok(Vec::from_iter(Square::ALL.chunks(8).rev().map(row)).join("\n"))
    }

    /// GoGui looks for a square in upper case.
    fn legal_moves(&mut self) -> Reply {
        let moves = self.board.position().board().legal_moves();
        let name =
            |legal: Move| legal.square().map_or("pass".into(), |_| legal.upper_case().to_string());
        Ok(Vec::from_iter(moves.map(name)).join(" "))
    }
}

fn find(command: &str) -> Option<(usize, Handler)> {
    let (_, count, handler) =
        COMMANDS.iter().find(|entry| entry.0.eq_ignore_ascii_case(command))?;
    Some((*count, *handler))
}

fn move_name(chosen: Option<Move>) -> String {
    chosen.map_or("resign".into(), |chosen| chosen.to_string())
}

fn done(result: Result<(), ErrorReply>) -> Reply {
    result.map(|()| String::new())
}

fn parse<T: FromStr>(word: &str) -> Result<T, ErrorReply> {
    word.parse().map_err(|_| ErrorReply::SyntaxError)
}

/// GTP has whole seconds, but some controllers send fractions.
fn seconds(word: &str) -> Result<Duration, ErrorReply> {
    Duration::try_from_secs_f64(parse(word)?).map_err(|_| ErrorReply::SyntaxError)
}
