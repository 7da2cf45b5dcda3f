//! A game against a person: with keys on a terminal, and with plain lines anywhere else.

mod keys;
mod lines;
mod table;
mod terminal;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::Result;
use reversi_core::{Color, Rules};
use reversi_lab::{
    engine::Engine,
    players::{PlayerSpec, Roster},
    sitting::Sitting,
};
use reversi_search::{Level, player::NewGame};

use self::table::Table;
use crate::{
    Status,
    book::BookArgs,
    engine::EngineArgs,
    input::{self, SizedInputArg},
    interrupt, output,
};

/// A person can wait longer than a match can.
const TIMEOUT: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
#[command(after_help = super::PLAYERS)]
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
    let game = input::only(args.start.records()?)?.record.into_sized().into_game();
    let (evaluator, options) = (args.engine.eval.named(), args.engine.options()?);
    let spec = match &args.opponent {
        Some(spec) => spec.clone(),
        None => format!("engine:level={},threads={}", args.level, options.threads()).parse()?,
    };
    let mut roster = Roster::default()
        .with_evaluator(evaluator.clone())
        .with_book(args.book.name(), args.book.variety)
        .with_options(options.clone())
        .with_timeout(TIMEOUT);
    let mut opponent = roster.sized_entrant(&spec, game.board().size())?.make_player()?;
    opponent.start_game(&NewGame::default().with_seed(args.book.seed()))?;

    let mut table =
        Table::new(Sitting::new(game, args.side, opponent), Engine::new(evaluator, options));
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
