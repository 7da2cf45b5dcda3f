//! `match`, and `merge`, which sums up its saved games.

mod game_file;
pub(crate) mod merge;
mod results;
mod saving;

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Result, bail};
use clap::value_parser;
use reversi_core::{
    Game, Rules,
    sized::{self, Size},
};
use reversi_eval::NamedEvaluator;
use reversi_formats::text::printable;
use reversi_lab::{
    Shard,
    arena::{Arena, ArenaError, Entrant, Sprt},
    players::{PlayerSpec, Roster, parse_clock},
};
use reversi_search::{Cancel, Clock};

use self::saving::SaveArgs;
use crate::{
    Status,
    engine::{self, ThreadsArg},
    interrupt,
    openings::OpeningArgs,
    output::{self, OutputArgs},
};

const GAMES: u32 = 100;
const GAMES_FOR_SPRT: u32 = 20_000;

#[derive(clap::Args)]
#[command(after_help = super::PLAYERS)]
#[command(mut_arg("threads", |arg| arg.help("Games to play at once [default: all cores, divided by the players' threads; \
     1 if an external engine meets a --clock]")))]
pub(crate) struct Args {
    /// Two players, or more for a round robin
    #[arg(value_name = "PLAYER", required = true, num_args = 2..)]
    players: Vec<PlayerSpec>,
    /// Games between every two players, rounded up to pairs [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Decides the openings and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Squares along a side of the board, even and from 4 to 16
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
    #[command(flatten)]
    openings: OpeningArgs,
    /// Each side's time for a game, and any increment for each move, such as 1m or 10s+100ms
    #[arg(long, value_name = "T[+T]", value_parser = parse_clock)]
    clock: Option<Clock>,
    /// How long an external engine may take over a reply, but for moves on the clock
    #[arg(long, value_name = "T", default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Stop once it is clear which of two Elo leads the first player has, such as 0,10
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// How often the SPRT may err, either way [default: 0.05]
    #[arg(long, value_name = "RATE", requires = "sprt")]
    sprt_error: Option<f64>,
    /// Play only this part of the match; `reversi merge` joins the saved parts
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// The evaluator of engines that name none [default: the strongest bundled one]
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<NamedEvaluator>,
    /// The table size of engines that name none
    #[arg(long, value_name = "MB", default_value_t = 8)]
    hash: usize,
    #[command(flatten)]
    save: SaveArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let strongest = NamedEvaluator::default();
    let mut roster = Roster::default()
        .with_evaluator(args.eval.as_ref().unwrap_or(&strongest).clone())
        .with_options(engine::options(args.hash)?)
        .with_timeout(args.timeout)
        .with_clock(args.clock.is_some());
    if args.size == Size::STANDARD {
        let entrants = args.players.iter().map(|spec| roster.entrant(spec));
        let entrants = entrants.collect::<Result<_, _>>()?;
        play(args, entrants, &roster, &strongest, |game| game.to_standard())
    } else {
        let entrants = args.players.iter().map(|spec| roster.sized_entrant(spec, args.size));
        let entrants = entrants.collect::<Result<_, _>>()?;
        play(args, entrants, &roster, &strongest, Some)
    }
}

fn play<B: Rules>(
    args: &Args,
    entrants: Vec<Entrant<B>>,
    roster: &Roster,
    judge: &NamedEvaluator,
    on_board: fn(sized::Game) -> Option<Game<B>>,
) -> Result<Status> {
    let for_gtp = args.players.iter().any(PlayerSpec::is_external);
    let (openings, status) = args.openings.get(args.size, args.seed, for_gtp, judge)?;
    let (kind, openings) = (openings.to_string(), openings.filter_map(on_board));
    let sprt = match (args.sprt.clone(), args.sprt_error) {
        (Some(sprt), Some(rate)) => Some(sprt.with_error_rates(rate, rate)?),
        (sprt, _) => sprt,
    };
    let games = args.games.unwrap_or(if sprt.is_some() { GAMES_FOR_SPRT } else { GAMES });
    if !games.is_multiple_of(2) {
        output::warn("playing one more game, so that each opening has both colours");
    }
    let mut arena = Arena::new(numbered(entrants))?
        .with_pairs(games.div_ceil(2))
        .with_seed(args.seed)
        .with_threads(args.threads.tasks_of(cores_per_game(args)))
        .with_shard(args.shard);
    if let Some(clock) = &args.clock {
        arena = arena.with_clock(clock.clone());
    }
    if let Some(sprt) = &sprt {
        arena = arena.with_sprt(sprt.clone());
    }

    let eval = args.eval.clone().unwrap_or_default();
    let name = eval.name().unwrap_or("default");
    let conditions = format!("{kind}; eval {name}; hash {}", args.hash);
    let inputs = args
        .players
        .iter()
        .flat_map(PlayerSpec::files)
        .chain(args.openings.path())
        .chain(eval.path());
    let mut saved =
        args.save.create(arena.header().with_conditions(conditions), inputs.collect())?;

    if args.clock.is_some() {
        interrupt::during(|cancel| say_who_has_the_clock(&args.players, roster, cancel));
    }

    let (spinner, planned) = (output::spinner(), arena.games());
    let outcome = interrupt::during(|cancel| {
        let outcome = arena.with_cancel(cancel.clone()).run_with(openings, |record, so_far| {
            if let Some(why) = results::forfeit(record, so_far) {
                spinner.suspend(|| output::warn(why));
            }
            if !spinner.is_hidden() {
                let (played, headline) = (so_far.games(), results::headline(so_far, sprt.as_ref()));
                spinner.set_message(format!("{played} of {planned} games  {headline}"));
            }
            saved.write(record)?;
            saved.keep_so_far()
        });
        // The games before a player's failure are worth keeping too.
        saved.commit().map(|()| outcome)
    });
    drop(spinner);
    let results = match outcome? {
        // A closed pipe has to stay recognisable.
        Err(ArenaError::Handler(error)) => return Err(error.into()),
        Err(ArenaError::NoOpenings) => bail!("found no {kind}"),
        other => other?,
    };
    if interrupt::status() == Status::Interrupted {
        output::note(format_args!("interrupted after {} of {planned} games", results.games()));
    }
    results::print(&results, sprt.as_ref(), &args.output)?;
    Ok(status)
}

/// Players that share a core get less done in their time. Many programs take every core, so on
/// the clock an external one is assumed to.
fn cores_per_game(args: &Args) -> usize {
    let external = if args.clock.is_some() { usize::MAX } else { 1 };
    args.players.iter().map(|player| player.threads().unwrap_or(external)).max().unwrap_or(1)
}

/// An engine that is told the time may drop the limits in its name, and one that is not may forfeit.
fn say_who_has_the_clock(players: &[PlayerSpec], roster: &Roster, cancel: &Cancel) {
    const WITHOUT: &str = "gtp:clock=off,COMMAND plays without the clock";

    for player in players.iter().filter(|player| player.is_external()) {
        let name = printable(&player.to_string());
        if !player.is_on_clock() {
            output::note(format_args!("{name} plays without the clock"));
            continue;
        }
        match roster.can_be_told_time(player, cancel) {
            Ok(true) => output::note(format_args!(
                "{name} is given the clock, which may override its own limits; {WITHOUT}"
            )),
            Ok(false) => output::warn(format_args!(
                "{name} has no time commands, so it cannot be told of the clock, \
                 but loses if it overruns it; {WITHOUT}"
            )),
            // The match meets the same fault, and reports it.
            Err(_) => {}
        }
    }
}

/// Numbers the entrants that have the name of an earlier one, as in `random #2`.
pub(super) fn numbered<B: Rules>(mut entrants: Vec<Entrant<B>>) -> Vec<Entrant<B>> {
    let mut counts = BTreeMap::new();
    for entrant in &mut entrants {
        let count = counts.entry(entrant.name().to_owned()).or_insert(0);
        *count += 1;
        if *count > 1 {
            *entrant = entrant.clone().with_name(format!("{} #{count}", entrant.name()));
        }
    }
    entrants
}
