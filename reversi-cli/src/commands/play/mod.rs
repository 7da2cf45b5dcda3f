//! A game against a person: with keys on a terminal, and with plain lines anywhere else.

mod keys;
mod lines;
mod terminal;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::Result;
use reversi_core::{Color, Diagram, Rules, sized};
use reversi_lab::{
    engine::Engine,
    players::{PlayerSpec, Roster, parse_clock},
    sitting::{Coach, Sitting},
    study::Quiz,
};
use reversi_search::{
    Clock, Level,
    player::{NewGame, Skill},
};

use crate::{
    Status, book::BookArgs, engine::EngineArgs, input::SizedInputArg, interrupt,
    openings::OpeningArgs, output,
};

/// A person can wait longer than a match can.
const TIMEOUT: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
#[command(after_help = super::PLAYERS)]
#[command(mut_arg("openings", |arg| arg.conflicts_with("input").help("Start from a random one of these transcripts or positions")))]
#[command(mut_arg("opening_moves", |arg| arg.conflicts_with("input").help("Start from a random opening of this length")))]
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
    /// Start from a random balanced opening of eight moves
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
    let (evaluator, options, seed) =
        (args.engine.eval.named(), args.engine.options()?, args.book.seed());
    let drawn = args.openings.draw(args.xot, args.start.size, seed)?;
    let puzzles = if args.puzzles { Quiz::positions_in(args.start.records()?)? } else { vec![] };
    let game = match (&drawn, puzzles.first()) {
        (Some(opening), _) => opening.clone(),
        (_, Some(&puzzle)) => sized::Game::from_position(puzzle),
        _ => args.start.records()?.only()?.into_game().record,
    };
    let strength = match args.skill {
        _ if args.puzzles => format!("book=off,exact={}", Quiz::MOST_EMPTIES),
        Some(skill) => format!("skill={skill}"),
        None => format!("level={}", args.level),
    };
    let engine = format!("engine:{strength},threads={}", options.threads()).parse()?;
    let spec = args.opponent.clone().unwrap_or(engine);
    let mut roster = Roster::default()
        .with_evaluator(evaluator.clone())
        .with_book(args.book.name(), args.book.variety)
        .with_options(options.clone())
        .with_timeout(TIMEOUT)
        .with_clock(args.clock.is_some());
    let mut opponent = roster.sized_entrant(&spec, game.board().size())?.make_player()?;
    let new_game = NewGame::default().with_seed(seed);
    opponent.start_game(&args.clock.iter().cloned().fold(new_game, NewGame::with_clock))?;

    let sitting = Sitting::new(game, args.side, opponent);
    let sitting = if drawn.is_some() { sitting.with_fixed_opening() } else { sitting };
    let sitting = args.clock.iter().cloned().fold(sitting, Sitting::with_clock);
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
    result.map(|()| Status::Success)
}

fn diagram(coach: &Coach) -> Diagram {
    coach.sitting().game().diagram().with_ansi_colors()
}
