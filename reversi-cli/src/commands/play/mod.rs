//! A game against a person: with keys on a terminal, and with plain lines anywhere else.

mod keys;
mod lines;
mod sitting;
mod terminal;

use std::{
    io::{self, IsTerminal},
    time::{Duration, SystemTime},
};

use anyhow::{Result, ensure};
use reversi_core::{Color, Game};
use reversi_search::{Level, Searcher, player::NewGame};

use self::sitting::Sitting;
use crate::{
    Status,
    engine::EngineArgs,
    input::InputArg,
    interrupt::{self, Interrupt},
    output,
    players::{self, Defaults, Evaluators, PlayerSpec},
};

/// A person can wait longer than a match can.
const TIMEOUT: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
#[command(after_help = players::HELP)]
pub(crate) struct Args {
    #[command(flatten)]
    start: InputArg,
    /// Your side: black or white
    #[arg(long, visible_alias = "color", value_name = "SIDE", default_value = "black")]
    side: Color,
    /// The engine's strength, from 1 (beginner) to 30
    #[arg(long, value_name = "N", default_value = "3")]
    level: Level,
    /// Another opponent than the engine at that level
    #[arg(long, value_name = "PLAYER", conflicts_with = "level")]
    opponent: Option<PlayerSpec>,
    /// Seed of the opponent's random choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let Some(game) = starting_game(&args.start)? else { return Ok(Status::Failure) };
    let options = args.engine.options()?;
    let spec = match &args.opponent {
        Some(spec) => spec.clone(),
        None => format!("engine:level={},threads={}", args.level, args.engine.threads()).parse()?,
    };
    let defaults = Defaults {
        eval: args.engine.eval.as_deref(),
        hash: args.engine.hash,
        timeout: TIMEOUT,
        has_clock: false,
    };
    let mut evaluators = Evaluators::default();
    let mut opponent = players::entrants(&[spec], &defaults, &mut evaluators)?[0].make_player()?;
    let any_seed = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    opponent.start_game(&NewGame::default().with_seed(args.seed.unwrap_or_else(any_seed)))?;
    let adviser = Searcher::with_options(evaluators.get(defaults.eval)?, &options)?;

    let mut sitting = Sitting::new(game, args.side, opponent, adviser);
    let has_screen = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let interrupt = Interrupt::install()?;
    let result = interrupt.during(|quit| {
        interrupt::cancel_on_termination(quit, has_screen)?;
        if has_screen { keys::play(&mut sitting, quit) } else { lines::play(&mut sitting, quit) }
    });

    // The game is worth keeping, however it ended.
    if has_screen {
        output::print(sitting.diagram())?;
    }
    output::print(sitting.game())?;
    result?;
    Ok(interrupt.status())
}

/// `None` after a fault in the input, which has been reported.
fn starting_game(input: &InputArg) -> Result<Option<Game>> {
    let mut game = None;
    let status = input.for_each(|item| {
        ensure!(game.is_none(), "{}: there is more than one game to play on", item.place);
        game = Some(item.record.into_game());
        Ok(Status::Success)
    })?;
    Ok(game.filter(|_| status == Status::Success))
}
