//! The state that the GUI has set, and what each command does with it.

use std::{
    io::{self, Write},
    num::{NonZero, ParseIntError},
    str::FromStr,
    time::{Duration, Instant},
};

use reversi_core::{Color, Evaluator, Game, Move};
use reversi_formats::{Reader, TimeLeft, text::printable};
use reversi_search::{Clock, Level, Limits, Report};

use super::{Cause, Request, Server, replies::Replies};
use crate::MAX_LINE_BYTES;

/// Learning cannot be cancelled, and at this depth it takes a few seconds at most.
const BOOK_DEPTH: u32 = 16;

/// NBoard plays on when the main time is spent. This much a move fits the two minutes that it then allows.
const OVERTIME: Duration = Duration::from_secs(3);

pub(super) struct Session<'a, E> {
    server: Server<E>,
    replies: Replies<'a>,
    log: &'a mut dyn Write,
    game: Game,
    clocks: [Option<TimeLeft>; 2],
}

enum Failure {
    /// The GUI no longer listens.
    Output(io::Error),
    /// The command was refused, and has changed nothing.
    Refusal(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl<'a, E: Evaluator> Session<'a, E> {
    pub(super) fn new(
        server: Server<E>,
        output: &'a mut dyn Write,
        log: &'a mut dyn Write,
    ) -> Self {
        Session { server, replies: Replies(output), log, game: Game::new(), clocks: [None; 2] }
    }

    pub(super) fn answer(&mut self, request: &Request) -> io::Result<()> {
        match self.carry_out(request) {
            Ok(()) => Ok(()),
            Err(Failure::Output(error)) => Err(error),
            // The GUI shows a status, and would ignore a line with any other first word.
            Err(Failure::Refusal(reason)) => {
                self.replies.line(format_args!("status error: {}", printable(&reason)))
            }
        }
    }

    fn carry_out(&mut self, request: &Request) -> Result<(), Failure> {
        if !request.line.is_whole {
            let reason = format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes");
            return Err(Failure::Refusal(reason));
        }
        let (command, rest) = first_word(request.line.text.trim_start_matches('\u{feff}'));
        match (command, first_word(rest)) {
            ("", _) | ("nboard", ("1" | "2", "")) => {}
            ("nboard", _) => {
                return Err(refusal(format!("nboard {rest}"), "this engine speaks version 2"));
            }
            ("ping", _) => self.replies.line(format!("pong {}", number::<i64>("ping", rest)?))?,
            ("set", ("depth", depth)) => {
                let depth = number::<NonZero<u32>>("set depth", depth)?.get();
                self.server.limits = self.server.limits.clone().with_depth(depth);
                self.replies.line(format_args!("set myname {}", self.server.name))?;
            }
            ("set", ("game", game)) => {
                self.set_game(game).map_err(|why| refusal("set game", why))?
            }
            ("set", ("contempt", worth)) => _ = number::<i32>("set contempt", worth)?,
            ("move", _) => self.play(rest).map_err(|why| refusal(format!("move {rest}"), why))?,
            ("go", _) => self.go(request)?,
            ("hint", _) => self.hint(number("hint", rest)?, request)?,
            ("analyze", _) => self.analyze(request)?,
            ("learn", _) => {
                // The GUI waits for this word, whatever happens.
                let outcome = self.learn();
                self.replies.line("learned")?;
                outcome.map_err(|why| refusal("learn", why))?;
            }
            _ => _ = writeln!(self.log, "ignored an unknown command: {}", printable(command)),
        }
        Ok(())
    }

    fn set_game(&mut self, text: &str) -> Result<(), Cause> {
        let entry = Reader::new(text.as_bytes()).next().ok_or("expected a game in GGF")??;
        (self.game, self.clocks) = (entry.record.into_game(), entry.tags.clocks);
        Ok(())
    }

    /// The text has the form `move[/eval[/seconds]]`.
    fn play(&mut self, text: &str) -> Result<(), Cause> {
        let mut parts = text.split('/');
        let seconds = parts.clone().nth(2).and_then(|seconds| seconds.trim().parse().ok());
        self.game.play_inferring_pass(parts.next().unwrap_or(text).parse::<Move>()?)?;
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let clock = &mut self.clocks[!self.game.position().turn() as usize];
        *clock = clock.map(|clock| clock.after_move(time.unwrap_or_default()));
        Ok(())
    }

    fn learn(&mut self) -> Result<(), Cause> {
        let Server { learner: Some(learn), book, limits, .. } = &mut self.server else {
            return Ok(());
        };
        let depth = limits.depth().unwrap_or(BOOK_DEPTH).min(BOOK_DEPTH);
        learn(book, &self.game, &Limits::default().with_depth(depth))
    }

    fn go(&mut self, request: &Request) -> io::Result<()> {
        let Server { book, variety, seed, .. } = &mut self.server;
        *seed = seed.wrapping_add(1);
        if let Some(choice) = book.choose(&self.game, *variety, *seed) {
            self.replies.book(&choice)?;
            return self.replies.choice(choice.square().into(), choice.value(), Duration::ZERO);
        }
        let limits = match self.clocks[self.game.position().turn() as usize] {
            Some(clock) if clock.remaining.is_zero() => {
                self.limits().with_clock(Clock::new(OVERTIME).with_moves_to_go(1))
            }
            Some(TimeLeft { remaining, increment, .. }) => {
                self.limits().with_clock(Clock::new(remaining).with_increment(increment))
            }
            None => self.limits(),
        };
        let Some((report, time)) = self.think(limits, request)? else { return Ok(()) };
        self.replies.choice(report.best_move().unwrap_or(Move::Pass), report.score(), time)
    }

    fn hint(&mut self, moves: NonZero<usize>, request: &Request) -> Result<(), Failure> {
        let board = self.game.board();
        if board.is_over() {
            return Err(refusal("hint", "the game is over"));
        }
        let known = self.server.book.moves(board);
        if known.len() < moves.get().min(board.legal_moves().count()) {
            self.think(self.limits().with_top_moves(moves.get()), request)?;
        }
        // The book's moves come last, since the GUI shows the latest line for each move.
        if !request.obsolete.is_cancelled() {
            known.iter().take(moves.get()).try_for_each(|choice| self.replies.book(choice))?;
        }
        Ok(self.replies.line("status")?)
    }

    /// Scores every position for Black, from the last to the first.
    fn analyze(&mut self, request: &Request) -> io::Result<()> {
        let limits = self.limits().with_cancel(request.cancel.clone());
        for (plies, position) in Vec::from_iter(self.game.positions()).into_iter().enumerate().rev()
        {
            let score = self.server.searcher.search(position.board(), &limits).score();
            if request.cancel.is_cancelled() {
                break;
            }
            let score = if position.turn() == Color::Black { score } else { -score };
            self.replies.line(format_args!("analysis {plies} {:.2}", score.discs()))?;
        }
        Ok(())
    }

    /// Searches and reports as it goes. There is no result if the GUI has moved on.
    fn think(
        &mut self,
        limits: Limits,
        request: &Request,
    ) -> io::Result<Option<(Report, Duration)>> {
        if request.obsolete.is_cancelled() {
            return Ok(None);
        }
        self.replies.line("status thinking")?;
        let (start, mut sent) = (Instant::now(), Ok(()));
        let (board, limits) = (self.game.board(), limits.with_cancel(request.cancel.clone()));
        let report = self.server.searcher.search_with_progress(board, &limits, |report| {
            if sent.is_ok() {
                sent = self.replies.search(report);
            }
        });
        sent?;
        self.replies.nodes(&report, start.elapsed())?;
        if request.obsolete.is_cancelled() {
            self.replies.line("status")?;
            return Ok(None);
        }
        Ok(Some((report, start.elapsed())))
    }

    /// The protocol's depth is for the midgame. So unless the limits say when to solve, they do
    /// so when the level of that depth would. The levels below 6 are no guide, as they err on purpose.
    fn limits(&self) -> Limits {
        let limits = self.server.limits.clone();
        let Some(depth) =
            limits.depth().filter(|_| limits.exact_from().max(limits.selective_from()) == 0)
        else {
            return limits;
        };
        let level = Limits::from(Level::new(depth.clamp(6, 255) as u8).unwrap_or(Level::MAX));
        let selectivity = limits.selectivity().or(level.selectivity()).unwrap_or_default();
        limits
            .with_selectivity(selectivity)
            .with_exact_from(level.exact_from())
            .with_selective_from(level.selective_from())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn number<T: FromStr<Err = ParseIntError>>(command: &str, text: &str) -> Result<T, Failure> {
    text.parse().map_err(|why| refusal(format!("{command} {text}"), why))
}

fn refusal(command: impl Into<String>, why: impl Into<Cause>) -> Failure {
    Failure::Refusal(format!("{}: {}", command.into(), why.into()))
}
