//! The state that the GUI has set, and what each command does with it.

use std::{
    num::NonZero,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use reversi_core::{
    Color, Game, Move,
    record::{Reader, TimeLeft},
};
use reversi_eval::AnyEvaluator;
use reversi_lab::book::{Author, BookFile};
use reversi_search::{Clock, Level, Limits, Report, Searcher};

use super::{Args, Request, replies};
use crate::{
    book::{self, Repertoire},
    limits::LimitArgs,
    output,
    protocol::MAX_LINE_BYTES,
};

/// Learning cannot be cancelled, and at this depth it takes a few seconds at most.
const BOOK_DEPTH: u32 = 16;

/// NBoard plays on when the main time is spent. This much a move fits the two minutes that it then allows.
const OVERTIME: Duration = Duration::from_secs(3);

pub(super) struct Session {
    repertoire: Repertoire,
    book_name: String,
    threads: usize,
    searcher: Searcher<AnyEvaluator>,
    limits: LimitArgs,
    game: Game,
    clocks: [Option<TimeLeft>; 2],
}

impl Session {
    pub(super) fn new(args: &Args) -> Result<Session> {
        Ok(Session {
            repertoire: Repertoire::new(&args.book)?,
            book_name: args.book.name().into(),
            threads: args.engine.threads(),
            searcher: args.engine.searcher()?,
            limits: args.limits.clone(),
            game: Game::new(),
            clocks: [None; 2],
        })
    }

    /// A command that fails changes nothing.
    pub(super) fn answer(&mut self, request: &Request) -> Result<()> {
        ensure!(
            request.line.is_whole,
            "the line is longer than the limit of {MAX_LINE_BYTES} bytes"
        );
        let (command, rest) = first_word(request.line.text.trim_start_matches('\u{feff}'));
        match (command, first_word(rest)) {
            ("", _) => {}
            ("nboard", _) => {
                ensure!(rest == "1" || rest == "2", "nboard {rest}: this engine speaks version 2")
            }
            ("ping", _) => output::print(format_args!("pong {}", number::<i64>("ping", rest)?))?,
            ("set", ("depth", depth)) => {
                self.limits.depth = Some(number("set depth", depth)?);
                output::print("set myname reversi")?;
            }
            ("set", ("game", game)) => self.set_game(game).context("set game")?,
            ("set", ("contempt", worth)) => _ = number::<i32>("set contempt", worth)?,
            ("move", _) => self.play(rest).with_context(|| format!("move {rest}"))?,
            ("go", _) => self.go(request)?,
            ("hint", _) => self.hint(number("hint", rest)?, request)?,
            ("analyze", _) => self.analyze(request)?,
            ("learn", _) => {
                // The GUI waits for this word, whatever happens.
                let outcome = self.learn();
                output::print("learned")?;
                outcome.context("learn")?;
            }
            _ => output::note(format_args!(
                "ignored an unknown command: {}",
                output::printable(command)
            )),
        }
        Ok(())
    }

    fn set_game(&mut self, text: &str) -> Result<()> {
        let entry = Reader::new(text.as_bytes()).next().context("expected a game in GGF")??;
        (self.game, self.clocks) = (entry.record.into_game(), entry.tags.clocks);
        Ok(())
    }

    /// `move[/eval[/seconds]]`.
    fn play(&mut self, text: &str) -> Result<()> {
        let mut parts = text.split('/');
        let seconds = parts.clone().nth(2).and_then(|seconds| seconds.trim().parse().ok());
        self.game.play_inferring_pass(parts.next().unwrap_or(text).parse::<Move>()?)?;
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let clock = &mut self.clocks[!self.game.position().turn() as usize];
        *clock = clock.map(|clock| clock.after_move(time.unwrap_or_default()));
        Ok(())
    }

    /// A file is read again first, since another process may have changed it. The bundled book learns until we exit.
    fn learn(&mut self) -> Result<()> {
        if self.book_name == book::OFF {
            return Ok(());
        }
        let depth = self.limits.depth.map_or(BOOK_DEPTH, |depth| depth.get().min(BOOK_DEPTH));
        let limits = Limits::default().with_depth(depth);
        let author = Author::new(self.searcher.evaluator().clone(), limits, self.threads)?;
        let Some(path) = book::path(&self.book_name) else {
            author.learn(&mut self.repertoire.book, &self.game);
            return Ok(());
        };
        let (file, mut book) = BookFile::open(path)?;
        author.learn(&mut book, &self.game);
        file.save(&book)?;
        self.repertoire.book = book;
        Ok(())
    }

    fn go(&mut self, request: &Request) -> Result<()> {
        if let Some(choice) = self.repertoire.choose(&self.game) {
            replies::print_book(&choice)?;
            let name = replies::move_name(choice.square().into());
            return Ok(output::print(format_args!(
                "=== {name}/{:.2}/0.000",
                choice.value().discs()
            ))?);
        }
        let limits = match self.clocks[self.game.position().turn() as usize] {
            Some(clock) if clock.remaining.is_zero() => {
                self.limits(None).with_clock(Clock::new(OVERTIME).with_moves_to_go(1))
            }
            clock => self.limits(clock),
        };
        if let Some((report, time)) = self.think(limits, request)? {
            let best = replies::move_name(report.best_move().unwrap_or(Move::Pass));
            output::print(format_args!(
                "=== {best}/{:.2}/{:.3}",
                report.score().discs(),
                time.as_secs_f64()
            ))?;
        }
        Ok(())
    }

    fn hint(&mut self, moves: NonZero<usize>, request: &Request) -> Result<()> {
        if self.game.board().is_over() {
            bail!("hint: the game is over");
        }
        let board = self.game.board();
        let known = self.repertoire.book.moves(board);
        if known.len() < moves.get().min(board.legal_moves().count()) {
            self.think(self.limits(None).with_top_moves(moves.get()), request)?;
        }
        // They come last, since the GUI shows the latest line for each move.
        if !request.obsolete.is_cancelled() {
            known.iter().take(moves.get()).try_for_each(replies::print_book)?;
        }
        Ok(output::print("status")?)
    }

    /// Every position from the last to the first, scored for Black.
    fn analyze(&mut self, request: &Request) -> Result<()> {
        let limits = self.limits(None).with_cancel(request.cancel.clone());
        for (plies, position) in Vec::from_iter(self.game.positions()).into_iter().enumerate().rev()
        {
            let score = self.searcher.search(position.board(), &limits).score();
            if request.cancel.is_cancelled() {
                break;
            }
            let score = if position.turn() == Color::Black { score } else { -score };
            output::print(format_args!("analysis {plies} {:.2}", score.discs()))?;
        }
        Ok(())
    }

    /// Searches and reports as it goes. There is no result if the GUI has moved on.
    fn think(&mut self, limits: Limits, request: &Request) -> Result<Option<(Report, Duration)>> {
        if request.obsolete.is_cancelled() {
            return Ok(None);
        }
        output::print("status thinking")?;
        let (start, mut printed) = (Instant::now(), Ok(()));
        let limits = limits.with_cancel(request.cancel.clone());
        let report = self.searcher.search_with_progress(self.game.board(), &limits, |report| {
            if printed.is_ok() {
                printed = replies::print_search(report);
            }
        });
        printed?;
        replies::print_nodes(&report, start.elapsed())?;
        if request.obsolete.is_cancelled() {
            output::print("status")?;
            return Ok(None);
        }
        Ok(Some((report, start.elapsed())))
    }

    fn limits(&self, clock: Option<TimeLeft>) -> Limits {
        let limits = match self.limits {
            // The protocol's depth is for the midgame, so solve when the level of that depth would.
            // The levels below 6 err on purpose.
            LimitArgs { level: None, depth: Some(depth), .. } => {
                let level = Level::new(depth.get().clamp(6, 255) as u8).unwrap_or(Level::MAX);
                self.limits.adjust(level.into())
            }
            _ if clock.is_some() => self.limits.given(),
            _ => self.limits.limits(),
        };
        match clock {
            Some(clock) => {
                limits.with_clock(Clock::new(clock.remaining).with_increment(clock.increment))
            }
            None => limits,
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn number<T: std::str::FromStr<Err = std::num::ParseIntError>>(
    command: &str,
    text: &str,
) -> Result<T> {
    text.parse().with_context(|| format!("{command} {text}"))
}
