//! A game against a person: with keys on a terminal, and with plain lines anywhere else.

mod keys;
mod lines;
mod table;
mod terminal;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::{Context, Error, Result, ensure};
use reversi_core::{Color, Rules, sized};
use reversi_lab::{
    engine::Engine,
    players::{PlayerSpec, Roster},
    sitting::Sitting,
    study::Quiz,
};
use reversi_search::{
    Clock, Level,
    player::{NewGame, Skill},
};

use self::table::Table;
use crate::{
    Status,
    book::BookArgs,
    engine::EngineArgs,
    input::{self, Item, Records, SizedInputArg},
    interrupt,
    limits::parse_clock,
    openings::OpeningArgs,
    output,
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
    clock: Option<(Duration, Duration)>,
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
    let games = match &drawn {
        Some(opening) => vec![opening.clone()],
        None if args.puzzles => read_puzzles(args.start.records()?)?,
        None => vec![input::only(args.start.records()?)?.record.into_sized().into_game()],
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
    let mut opponent = roster.sized_entrant(&spec, games[0].board().size())?.make_player()?;
    let clock = args.clock.map(|(time, increment)| Clock::new(time).with_increment(increment));
    opponent.start_game(
        &clock.clone().into_iter().fold(NewGame::default().with_seed(seed), NewGame::with_clock),
    )?;

    let sitting = Sitting::new(games[0].clone(), args.side, opponent);
    let sitting = if drawn.is_some() { sitting.with_fixed_opening() } else { sitting };
    let mut table = Table::new(
        clock.into_iter().fold(sitting, Sitting::with_clock),
        Engine::new(evaluator, options),
    );
    if args.puzzles {
        table.set_puzzles(games)?;
    }
    let has_screen = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let result = interrupt::during(|quit| {
        if has_screen { keys::play(&mut table, quit) } else { lines::play(&mut table, quit) }
    });

    // The game is worth keeping, however it ended.
    if has_screen {
        output::print(table.diagram())?;
    }
    output::print(table.sitting.game())?;
    result.map(|()| Status::Success)
}

/// The positions of an input. One opponent plays them all, so they must be of one size.
fn read_puzzles(records: Records<'_>) -> Result<Vec<sized::Game>> {
    let mut games = Vec::<sized::Game>::new();
    for item in records {
        let Item { record, place, .. } = item.map_err(Error::msg)?;
        let position = record.into_sized().position();
        Quiz::check(position).with_context(|| place.to_string())?;
        let size = games.first().map_or(position.board(), sized::Game::board).size();
        ensure!(position.board().size() == size, "{place}: the puzzles differ in size");
        games.push(sized::Game::from_position(position));
    }
    Ok(games)
}
