//! A game against a person: with keys on a terminal, and with plain lines anywhere else.

mod keys;
mod lines;
mod terminal;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::Result;
use reversi_core::{
    Color, Diagram, Rules,
    sized::{self, Size},
};
use reversi_eval::NamedEvaluator;
use reversi_formats::{ReadError, Records};
use reversi_lab::players::{PlayerSpec, Roster, parse_clock};
use reversi_search::{
    Clock, Level, Limits,
    player::{Player, Skill},
};
use reversi_study::{
    Engine, Quiz,
    sitting::{Coach, Sitting},
};

use crate::{
    Status,
    book::BookArgs,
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
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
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
    let options =
        args.engine.options()?.with_table_megabytes(args.engine.hash.min(COACH_MEGABYTES));
    let mut coach = Coach::new(sitting, Engine::new(evaluator, options));
    if args.puzzles {
        coach.set_puzzles(puzzles)?;
    }
    let has_screen = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let result = interrupt::during(|quit| {
        if has_screen { keys::play(&mut coach, quit) } else { lines::play(&mut coach, quit) }
    });

    // The game is worth keeping, however it ended.
    if has_screen {
        output::print(diagram(&coach))?;
    }
    output::print(coach.sitting().game())?;
    result.map(|()| status.max(openings_status))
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

fn diagram(coach: &Coach) -> Diagram {
    coach.sitting().game().diagram().with_ansi_colors()
}
