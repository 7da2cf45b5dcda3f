//! A game against a person: with keys on a terminal, and with plain lines anywhere else.

mod keys;
mod lines;
mod sitting;
mod terminal;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::{Result, ensure};
use reversi_core::{Color, Game, record::AnyRecord};
use reversi_search::{Level, Searcher, player::NewGame};

use self::sitting::{Adviser, Sitting};
use crate::{
    Status,
    book::BookArgs,
    engine::EngineArgs,
    input::SizedInputArg,
    interrupt, output,
    players::{self, Defaults, Evaluators, Playable, PlayerSpec},
};

/// A person can wait longer than a match can.
const TIMEOUT: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
#[command(after_help = players::HELP)]
pub(crate) struct Args {
    #[command(flatten)]
    start: SizedInputArg,
    /// Your side: black or white
    #[arg(long, visible_alias = "color", value_name = "SIDE", default_value = "black")]
    side: Color,
    /// The engine's strength, from 1 (beginner) to 30
    #[arg(long, value_name = "N", default_value = "3")]
    level: Level,
    /// Another opponent than the engine at that level
    #[arg(long, value_name = "PLAYER", conflicts_with = "level")]
    opponent: Option<PlayerSpec>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut evaluators = Evaluators::default();
    match starting_record(&args.start)? {
        Some(AnyRecord::Standard(record)) => {
            let evaluator = evaluators.get(args.engine.eval.as_deref())?;
            let mut searcher = Searcher::with_options(evaluator, &args.engine.options()?)?;
            let adviser = Box::new(move |board, limits: &_| searcher.search(board, limits));
            play(args, record.into_game(), adviser, evaluators)
        }
        Some(AnyRecord::Other(record)) => {
            let mut searcher = args.engine.sized_searcher(&args.engine.options()?)?;
            let adviser = Box::new(move |board, limits: &_| searcher.search(board, limits));
            play(args, record.into_game(), adviser, evaluators)
        }
        None => Ok(Status::Failure),
    }
}

fn play<B: Playable>(
    args: &Args,
    game: Game<B>,
    adviser: Adviser<B>,
    mut evaluators: Evaluators,
) -> Result<Status> {
    let spec = match &args.opponent {
        Some(spec) => spec.clone(),
        None => format!("engine:level={},threads={}", args.level, args.engine.threads()).parse()?,
    };
    let defaults = Defaults {
        eval: args.engine.eval.as_deref(),
        book: args.book.name(),
        variety: args.book.variety,
        hash: args.engine.hash,
        timeout: TIMEOUT,
        has_clock: false,
    };
    let mut opponent = players::entrants(&[spec], &defaults, &mut evaluators)?[0].make_player()?;
    opponent.start_game(&NewGame::default().with_seed(args.book.seed()))?;

    let mut sitting = Sitting::new(game, args.side, opponent, adviser);
    let has_screen = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let result = interrupt::during(|quit| {
        if has_screen { keys::play(&mut sitting, quit) } else { lines::play(&mut sitting, quit) }
    });

    // The game is worth keeping, however it ended.
    if has_screen {
        output::print(sitting.diagram())?;
    }
    output::print(sitting.game())?;
    result.map(|()| Status::Success)
}

/// `None` after a fault in the input, which has been reported.
fn starting_record(input: &SizedInputArg) -> Result<Option<AnyRecord>> {
    let mut game = None;
    let status = input.for_each(|item| {
        ensure!(game.is_none(), "{}: there is more than one game to play on", item.place);
        game = Some(item.record);
        Ok(Status::Success)
    })?;
    Ok(game.filter(|_| status == Status::Success))
}
