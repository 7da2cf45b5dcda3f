mod openings;

use std::{path::Path, time::Duration};

use anyhow::Result;
use clap::value_parser;
use reversi_core::{Score, sized::Size};
use reversi_lab::{
    Shard,
    arena::{Arena, ArenaError, Results, Sprt},
};

use self::openings::{OpeningArgs, Openings};
use crate::{
    Status, book, engine, files, interrupt,
    output::{self, OutputArgs},
    players::{self, Defaults, Evaluators, Playable, PlayerSpec},
    saved_games::SaveArgs,
    scoreboard,
};

const GAMES: u32 = 100;
const GAMES_FOR_SPRT: u32 = 20_000;

#[derive(clap::Args)]
#[command(after_help = players::HELP)]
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
    /// Games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = engine::thread_count())]
    threads: Option<usize>,
    /// Squares along a side of the board, even and from 4 to 16
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
    #[command(flatten)]
    openings: OpeningArgs,
    /// Each side's time for a game, and any increment for each move, such as 1m or 10s+100ms
    #[arg(long, value_name = "T[+T]", value_parser = parse_clock)]
    clock: Option<(Duration, Duration)>,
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
    eval: Option<String>,
    /// The table size of engines that name none
    #[arg(long, value_name = "MB", default_value_t = 8)]
    hash: usize,
    #[command(flatten)]
    save: SaveArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    fn sprt(&self) -> Result<Option<Sprt>> {
        Ok(match (self.sprt.clone(), self.sprt_error) {
            (Some(sprt), Some(rate)) => Some(sprt.with_error_rates(rate, rate)?),
            (sprt, _) => sprt,
        })
    }

    fn arena<B: Playable>(&self, evaluators: &mut Evaluators) -> Result<Arena<B>> {
        let defaults = Defaults {
            eval: self.eval.as_deref(),
            book: book::BUNDLED,
            variety: Score::ZERO,
            hash: self.hash,
            timeout: self.timeout,
            has_clock: self.clock.is_some(),
        };
        let games = self.games.unwrap_or(if self.sprt.is_some() { GAMES_FOR_SPRT } else { GAMES });
        if !games.is_multiple_of(2) {
            output::note("warning: playing one more game, so that each opening has both colours");
        }
        let mut arena = Arena::new(players::entrants(&self.players, &defaults, evaluators)?)?
            .with_pairs(games.div_ceil(2))
            .with_seed(self.seed)
            .with_threads(self.threads.unwrap_or_else(engine::all_cores))
            .with_shard(self.shard);
        if let Some((time, increment)) = self.clock {
            arena = arena.with_clock(time, increment);
        }
        if let Some(sprt) = self.sprt()? {
            arena = arena.with_sprt(sprt);
        }
        Ok(arena)
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    if let Some(output) = args.save.path() {
        let flags =
            [args.openings.path(), args.eval.as_deref().map(Path::new)].into_iter().flatten();
        files::ensure_distinct(
            output,
            flags.chain(args.players.iter().flat_map(PlayerSpec::files)),
        )?;
    }
    let mut evaluators = Evaluators::default();
    if args.size != Size::STANDARD {
        return play(
            args,
            args.arena(&mut evaluators)?,
            args.openings.sized(args.size, args.seed)?,
        );
    }
    let arena = args.arena(&mut evaluators)?;
    let for_gtp = args.players.iter().any(PlayerSpec::is_external);
    play(args, arena, args.openings.standard(args.seed, for_gtp, &mut evaluators)?)
}

fn play<B: Playable>(args: &Args, arena: Arena<B>, openings: Openings<B>) -> Result<Status> {
    let sprt = args.sprt()?;
    let eval = args.eval.as_deref().unwrap_or("default");
    let conditions = format!("{}; eval {eval}; hash {}", openings.description, args.hash);
    let mut file = args.save.create(arena.header().with_conditions(conditions))?;

    let (spinner, planned) = (output::spinner(), arena.games());
    let results = interrupt::during(|cancel| -> Result<Results> {
        let results =
            arena.with_cancel(cancel.clone()).run_with(openings.games, |record, results| {
                if let Some(warning) = scoreboard::forfeit_warning(record, results.names()) {
                    spinner.suspend(|| output::note(warning));
                }
                if !spinner.is_hidden() {
                    spinner.set_message(progress(results, planned, sprt.as_ref()));
                }
                file.write(record)?;
                file.keep_so_far()
            });
        // The games before a player's failure are worth keeping too.
        file.commit()?;
        results.map_err(|error| match error {
            // A closed pipe has to stay recognisable.
            ArenaError::Handler(error) => error.into(),
            other => other.into(),
        })
    })?;
    drop(spinner);

    if interrupt::status() == Status::Interrupted {
        output::note(format_args!("interrupted after {} of {planned} games", results.games()));
    }
    scoreboard::print(&results, sprt.as_ref(), &args.output)?;
    Ok(openings.status)
}

fn progress(results: &Results, planned: u64, sprt: Option<&Sprt>) -> String {
    let (games, tally) = (format!("{} of {planned} games", results.games()), results.between(0, 1));
    match sprt {
        Some(sprt) => format!("{games}, {}", scoreboard::sprt_text(sprt, &tally)),
        None if results.names().len() == 2 => format!("{games}: {}", scoreboard::brief(&tally)),
        None => games,
    }
}

fn parse_clock(text: &str) -> Result<(Duration, Duration)> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0s"));
    let time = humantime::parse_duration(time)?;
    anyhow::ensure!(!time.is_zero(), "a clock needs some time on it");
    Ok((time, humantime::parse_duration(increment)?))
}
