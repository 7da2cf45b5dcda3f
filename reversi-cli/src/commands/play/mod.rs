//! A game against a person: with keys on a terminal, and with plain lines anywhere else.

mod drill;
mod keys;
mod lesson;
mod lines;
mod terminal;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::Result;
use reversi_core::{
    Color, Rules,
    sized::{self, Size},
};
use reversi_eval::NamedEvaluator;
use reversi_formats::{Input, ReadError, Records};
use reversi_lab::players::{PlayerSpec, Roster, parse_clock};
use reversi_search::{
    Clock, Level, Limits,
    player::{Player, Skill},
};
use reversi_study::{
    Aim, Engine, Quiz,
    sitting::{Coach, Sitting},
};

use self::{drill::Drilling, lesson::Lesson};
use crate::{
    Status,
    book::{self, BookArgs},
    engine::EngineArgs,
    input::{self, SizedInputArg},
    interrupt,
    openings::OpeningArgs,
    output,
};

/// A person can wait longer than a match can.
const TIMEOUT: Duration = Duration::from_secs(3600);

/// The opponent has the table of --hash. Hints and the judging of puzzles share one of at most this size.
const COACH_MEGABYTES: usize = 16;

#[derive(clap::Args)]
#[command(after_help = super::PLAYERS)]
#[command(mut_arg("openings", |arg| arg.conflicts_with("input").help("Start from a random one of these transcripts or positions")))]
#[command(mut_arg("opening_moves", |arg| arg.conflicts_with("input").help("Start from a random balanced opening of this length")))]
pub(crate) struct Args {
    #[command(flatten)]
    start: SizedInputArg,
    /// Your side: black or white
    #[arg(long, visible_alias = "color", value_name = "SIDE", default_value = "black")]
    side: Color,
    /// The engine's strength, from 1 (beginner) to 30
    #[arg(long, value_name = "N", default_value = "3")]
    level: Level,
    /// An opponent who errs as a person does, from 1 (beginner) to 20 (a strong engine)
    #[arg(long, value_name = "N", conflicts_with = "level")]
    skill: Option<Skill>,
    /// Another opponent than the engine
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["level", "skill"])]
    opponent: Option<PlayerSpec>,
    /// Each side's time for the game, and any increment for each move, such as 5m or 1m+2s
    #[arg(long, value_name = "T[+T]", value_parser = parse_clock)]
    clock: Option<Clock>,
    /// Start from a random balanced opening, of as many moves as the board has columns
    #[arg(long, conflicts_with_all = ["input", "openings"])]
    xot: bool,
    #[command(flatten)]
    openings: OpeningArgs,
    /// Play each position of INPUT as a puzzle, against perfect defence
    #[arg(long, requires = "input")]
    #[arg(conflicts_with_all = ["side", "level", "skill", "opponent", "clock"])]
    puzzles: bool,
    /// A puzzle demands the best score, and not only the win
    #[arg(long, requires = "puzzles")]
    best_score: bool,
    /// Be tested on the lines of a repertoire, a file of transcripts such as `book export --side` makes
    #[arg(long, value_name = "FILE", value_parser = input::parser(), requires = "side")]
    #[arg(conflicts_with_all = ["input", "size", "level", "skill", "opponent", "clock", "xot", "openings", "opening_moves", "puzzles"])]
    drill: Option<Input>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    args.drill.as_ref().map_or_else(|| game(args), |repertoire| drill(repertoire, args))
}

fn drill(repertoire: &Input, args: &Args) -> Result<Status> {
    let (book, engine) = (book::read(args.book.name())?, coaching_engine(args)?);
    let (mut drilling, status) =
        Drilling::new(repertoire, args.side, args.book.seed(), book, engine)?;
    let result = attend(&mut drilling);
    output::print(drilling.summary())?;
    result.map(|()| status)
}

fn game(args: &Args) -> Result<Status> {
    let evaluator = args.engine.eval.named();
    let seed = args.book.seed();
    let (drawn, openings_status) = args.openings.draw(args.xot, args.start.size, seed)?;
    let (puzzles, status) =
        if args.puzzles { puzzles_in(args.start.records()?)? } else { (vec![], Status::Success) };
    if puzzles.is_empty() && status == Status::Failure {
        return Ok(status);
    }
    let game = match (&drawn, puzzles.first()) {
        (Some(opening), _) => opening.clone(),
        (_, Some(&puzzle)) => sized::Game::from_position(puzzle),
        _ => args.start.records()?.only()?.into_game().record,
    };
    let opponent = opponent(args, &evaluator, game.board().size())?;
    let mut sitting = Sitting::new(game, args.side, opponent).with_seed(seed);
    if drawn.is_some() {
        sitting = sitting.with_fixed_opening();
    }
    if let Some(clock) = &args.clock {
        sitting = sitting.with_clock(clock.clone());
    }
    interrupt::during(|cancel| sitting.start(cancel))?;
    let aim = if args.best_score { Aim::BestScore } else { Aim::Win };
    let mut coach = Coach::new(sitting, coaching_engine(args)?).with_aim(aim);
    if args.puzzles {
        coach.set_puzzles(puzzles)?;
    }
    let result = attend(&mut coach);

    // The game is worth keeping, however it ended.
    if has_screen() {
        output::print(coach.diagram())?;
    }
    output::print(coach.sitting().game())?;
    result.map(|()| status.max(openings_status))
}

fn attend(lesson: &mut impl Lesson) -> Result<()> {
    interrupt::during(|quit| {
        if has_screen() { keys::play(lesson, quit) } else { lines::play(lesson, quit) }
    })
}

fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn coaching_engine(args: &Args) -> Result<Engine> {
    let megabytes = args.engine.hash.min(COACH_MEGABYTES);
    Ok(Engine::new(
        args.engine.eval.named(),
        args.engine.options()?.with_table_megabytes(megabytes),
    ))
}

fn opponent(
    args: &Args,
    evaluator: &NamedEvaluator,
    size: Size,
) -> Result<Box<dyn Player<sized::Board>>> {
    let limits = match args.skill {
        _ if args.puzzles => Limits::default().with_exact_from(Quiz::MOST_EMPTIES),
        Some(skill) => skill.limits(size),
        None => args.level.into(),
    };
    let engine = PlayerSpec::engine(limits, args.skill, args.engine.threads.get());
    let mut roster = Roster::default()
        .with_evaluator(evaluator.clone())
        .with_book(if args.puzzles { "off" } else { args.book.name() })
        .with_variety(args.book.variety)
        .with_options(args.engine.options()?)
        .with_timeout(TIMEOUT)
        .with_clock(args.clock.is_some());
    // A large book takes seconds to read.
    let _spinner = output::spinner().with_message("setting up the opponent");
    Ok(roster.sized_entrant(args.opponent.as_ref().unwrap_or(&engine), size)?.make_player()?)
}

/// The good puzzles. The status is a failure if there were bad ones, which have been reported.
fn puzzles_in(records: Records<'_>) -> Result<(Vec<sized::Position>, Status)> {
    let (mut positions, mut first_size) = (Vec::new(), None);
    let puzzles = records.map(|entry| {
        let entry = entry?;
        let position = entry.record.into_sized().position();
        if let Err(why) = Quiz::check(position) {
            return Err(ReadError::refusal(entry.place, why));
        }
        // One opponent defends all of the puzzles, so they must be of one size.
        let size = position.board().size();
        if *first_size.get_or_insert(size) != size {
            return Err(ReadError::refusal(
                entry.place,
                "this puzzle differs in size from the first",
            ));
        }
        Ok(position)
    });
    let status = input::for_each(puzzles, |position| {
        positions.push(position);
        Ok(())
    })?;
    Ok((positions, status))
}
