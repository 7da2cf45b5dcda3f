//! What each GTP command does. Each reads all of its arguments before it changes anything.

use std::{
    fmt,
    str::FromStr,
    time::{Duration, Instant},
};

use reversi_core::{Color, Move, Square};
use reversi_eval::AnyEvaluator;
use reversi_search::{
    Searcher,
    player::{NewGame, Player, SearchPlayer, Turn},
};

use super::{
    board::GtpBoard,
    time::{TimeLeft, TimeSettings},
};
use crate::{book::Repertoire, diagram::Diagram, limits::LimitArgs, output};

/// What a move costs on the controller's clock beyond the time that we see.
const LAG: Duration = Duration::from_millis(10);

type Reply = Result<String, Refusal>;
type Handler = fn(&mut Session, &[&str]) -> Reply;

/// Each command with its number of arguments.
const COMMANDS: &[(&str, usize, Handler)] = &[
    ("protocol_version", 0, |_, _| Ok("2".into())),
    ("name", 0, |_, _| Ok("reversi".into())),
    ("version", 0, |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", 1, |_, words| Ok(find(words[0]).is_some().to_string())),
    ("list_commands", 0, |_, _| Ok(Vec::from_iter(COMMANDS.iter().map(|c| c.0)).join("\n"))),
    ("quit", 0, Session::quit),
    ("list_games", 0, |_, _| Ok("Othello".into())),
    ("set_game", 1, Session::set_game),
    ("boardsize", 1, Session::boardsize),
    ("clear_board", 0, Session::clear_board),
    ("komi", 1, |_, words| parse::<f64>(words[0]).map(|_| String::new())),
    ("play", 2, Session::play),
    ("genmove", 1, Session::genmove),
    ("reg_genmove", 1, |session, words| Ok(session.choose(parse(words[0])?)?.to_string())),
    ("undo", 0, |session, _| done(session.board.undo().ok_or(Refusal::CannotUndo))),
    ("time_settings", 3, Session::time_settings),
    ("time_left", 3, Session::time_left),
    ("final_score", 0, |session, _| session.board.final_score().ok_or(Refusal::CannotScore)),
    ("showboard", 0, Session::showboard),
    ("gogui-rules_game_id", 0, |_, _| Ok("Othello".into())),
    ("gogui-rules_board_size", 0, |_, _| Ok("8".into())),
    ("gogui-rules_board", 0, Session::rules_board),
    ("gogui-rules_legal_moves", 0, Session::legal_moves),
    ("gogui-rules_side_to_move", 0, |session, _| Ok(session.board.position().turn().to_string())),
    ("gogui-rules_final_result", 0, |session, _| {
        Ok(session.board.final_score().unwrap_or_else(|| "the game is not over".into()))
    }),
];

/// Controllers compare these messages, so they carry no detail.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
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

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Refusal::UnknownCommand => "unknown command",
            Refusal::SyntaxError => "syntax error",
            Refusal::IllegalMove => "illegal move",
            Refusal::WrongColor => "it is the other side's turn",
            Refusal::UnacceptableSize => "unacceptable size",
            Refusal::UnsupportedGame => "unsupported game",
            Refusal::CannotUndo => "cannot undo",
            Refusal::CannotScore => "cannot score",
            Refusal::EngineFailure => "the engine failed",
        })
    }
}

pub(super) struct Session {
    player: SearchPlayer<AnyEvaluator>,
    repertoire: Repertoire,
    limits: LimitArgs,
    board: GtpBoard,
    time_settings: TimeSettings,
    /// Black's, then White's.
    time_left: [Option<TimeLeft>; 2],
    has_quit: bool,
}

impl Session {
    pub(super) fn new(
        searcher: Searcher<AnyEvaluator>,
        repertoire: Repertoire,
        limits: LimitArgs,
    ) -> Session {
        Session {
            player: SearchPlayer::new(searcher, limits.limits()),
            repertoire,
            limits,
            board: GtpBoard::default(),
            time_settings: TimeSettings::default(),
            time_left: [None; 2],
            has_quit: false,
        }
    }

    pub(super) fn answer(&mut self, command: &str, arguments: &[&str]) -> Reply {
        let (count, handler) = find(command).ok_or(Refusal::UnknownCommand)?;
        if arguments.len() == count { handler(self, arguments) } else { Err(Refusal::SyntaxError) }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn quit(&mut self, _: &[&str]) -> Reply {
        self.has_quit = true;
        Ok(String::new())
    }

    fn set_game(&mut self, words: &[&str]) -> Reply {
        let is_ours = ["Othello", "Reversi"].iter().any(|game| game.eq_ignore_ascii_case(words[0]));
        if is_ours { Ok(String::new()) } else { Err(Refusal::UnsupportedGame) }
    }

    fn boardsize(&mut self, words: &[&str]) -> Reply {
        match parse::<i64>(words[0])? {
            8 => self.clear_board(&[]),
            _ => Err(Refusal::UnacceptableSize),
        }
    }

    fn clear_board(&mut self, _: &[&str]) -> Reply {
        self.board = GtpBoard::default();
        self.time_left = [self.time_settings.at_start(); 2];
        done(self.player.start_game(&NewGame::default()).map_err(|_| Refusal::EngineFailure))
    }

    fn play(&mut self, words: &[&str]) -> Reply {
        done(self.board.play(parse(words[0])?, parse(words[1])?).ok_or(Refusal::IllegalMove))
    }

    fn genmove(&mut self, words: &[&str]) -> Reply {
        let (color, start) = (parse(words[0])?, Instant::now());
        let chosen = self.choose(color)?;
        self.board.play(color, chosen).ok_or(Refusal::EngineFailure)?;
        if let Some(left) = &mut self.time_left[color as usize] {
            *left = self.time_settings.after_move(*left, start.elapsed() + LAG);
        }
        Ok(chosen.to_string())
    }

    fn choose(&mut self, color: Color) -> Result<Move, Refusal> {
        let game = self.board.game_for(color).ok_or(Refusal::WrongColor)?;
        let Some(turn) = Turn::new(&game) else { return Ok(Move::Pass) };
        if let Some(choice) = self.repertoire.choose(&game) {
            // A reply has no room for a remark, and controllers show this stream.
            output::note(format_args!("{} is a book move ({})", choice.square(), choice.value()));
            return Ok(choice.square().into());
        }
        let (turn, limits) = match self.time_left[color as usize] {
            Some(left) => (turn.with_clock(self.time_settings.clock(left)), self.limits.given()),
            None => (turn, self.limits.limits()),
        };
        self.player.set_limits(limits);
        self.player.choose(&turn).map(Move::Place).map_err(|_| Refusal::EngineFailure)
    }

    fn time_settings(&mut self, words: &[&str]) -> Reply {
        let (main, period, moves) = (seconds(words[0])?, seconds(words[1])?, parse(words[2])?);
        self.time_settings = TimeSettings { main, period, moves };
        self.time_left = [self.time_settings.at_start(); 2];
        Ok(String::new())
    }

    fn time_left(&mut self, words: &[&str]) -> Reply {
        let left = TimeLeft { time: seconds(words[1])?, moves: parse(words[2])? };
        let own = &mut self.time_left[parse::<Color>(words[0])? as usize];
        *own = Some(left.refined_by(*own));
        Ok(String::new())
    }

    fn showboard(&mut self, _: &[&str]) -> Reply {
        let diagram = Diagram::new(self.board.position().to_sized()).to_string();
        Ok(format!("\n{}", anstream::adapter::strip_str(&diagram)))
    }

    /// GoGui reads the rows from its top one, which is row 8.
    fn rules_board(&mut self, _: &[&str]) -> Reply {
        let position = self.board.position();
        let symbol =
            |&square: &Square| position.color_at(square).map_or('.', Color::symbol).to_string();
        let row = |squares: &[_]| Vec::from_iter(squares.iter().map(symbol)).join(" ");
        Ok(Vec::from_iter(Square::ALL.chunks(8).rev().map(row)).join("\n"))
    }

    /// GoGui looks for a square in upper case.
    fn legal_moves(&mut self, _: &[&str]) -> Reply {
        let moves = self.board.position().board().legal_moves();
        let name = |legal: Move| {
            legal.square().map_or("pass".into(), |square| square.to_string().to_uppercase())
        };
        Ok(Vec::from_iter(moves.map(name)).join(" "))
    }
}

fn find(command: &str) -> Option<(usize, Handler)> {
    let (_, count, handler) =
        COMMANDS.iter().find(|entry| entry.0.eq_ignore_ascii_case(command))?;
    Some((*count, *handler))
}

fn done(result: Result<(), Refusal>) -> Reply {
    result.map(|()| String::new())
}

fn parse<T: FromStr>(word: &str) -> Result<T, Refusal> {
    word.parse().map_err(|_| Refusal::SyntaxError)
}

/// GTP has whole seconds, but some controllers send fractions.
fn seconds(word: &str) -> Result<Duration, Refusal> {
    Duration::try_from_secs_f64(parse(word)?).map_err(|_| Refusal::SyntaxError)
}
