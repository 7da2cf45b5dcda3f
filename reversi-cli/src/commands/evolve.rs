use std::{
    fs, io,
    num::NonZero,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use reversi_lab::{
    OutputFile,
    evolve::{Breeding, Evolution, EvolveError, Fitness, Generation},
    players::{PlayerSpec, Roster},
};
use serde_json::json;

use crate::{
    Status,
    engine::{self, ThreadsArg},
    output::{self, OutputArgs},
};

#[derive(clap::Args)]
#[command(after_help = super::PLAYERS)]
pub(crate) struct Args {
    /// Where the best tree of the latest generation goes
    #[arg(long, value_name = "FILE", value_parser = output::file_name)]
    out: PathBuf,
    /// Trees in a generation
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    population: u32,
    /// Generations in all, the random first one included
    #[arg(long, value_name = "N", default_value = "50")]
    generations: NonZero<u32>,
    /// Decides every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Keep the run's state here, so that more generations can be added [default: beside --out, until the run ends]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// A player that every tree meets, and how often. May be repeated [default: engine:depth=1,eval=fitted, greedy and 4:random]
    #[arg(long, value_name = "[GAMES:]PLAYER", value_parser = parse_opponent)]
    opponent: Vec<(PlayerSpec, u32)>,
    /// How much it costs to do unevenly against the opponents
    #[arg(long, value_name = "FACTOR", default_value_t = 5.0, value_parser = number_up_to(1e6))]
    variance_penalty: f64,
    /// Random moves at the start of each game
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=40))]
    opening_moves: u32,
    /// A parent is the fittest of this many trees
    #[arg(long, value_name = "N", default_value = "5")]
    tournament: NonZero<usize>,
    /// The chance that a child has two parents
    #[arg(long, value_name = "CHANCE", default_value_t = 0.9, value_parser = number_up_to(1.0))]
    crossover: f64,
    /// The chance that a child gets a random subtree
    #[arg(long, value_name = "CHANCE", default_value_t = 0.1, value_parser = number_up_to(1.0))]
    mutation: f64,
    /// The fittest trees that live on unchanged
    #[arg(long, value_name = "N", default_value_t = 2)]
    elites: usize,
    /// The most nodes in a tree
    #[arg(long, value_name = "N", default_value = "100")]
    max_size: NonZero<usize>,
    /// Let trees count legal squares and stable discs too
    #[arg(long)]
    mobility_and_stability: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    // A tree may take the place of one that it has met.
    let others = args.opponent.iter().filter(|(spec, _)| !spec.is_tree());
    output::claim(&args.out, others.flat_map(|(spec, _)| spec.files()))?;
    let breeding = Breeding::default()
        .with_tournament(args.tournament.get())
        .with_crossover(args.crossover)
        .with_mutation(args.mutation)
        .with_elites(args.elites)
        .with_max_size(args.max_size.get())
        .with_mobility_and_stability(args.mobility_and_stability);
    let fitness =
        if args.opponent.is_empty() { Fitness::default() } else { against(&args.opponent)? };
    let evolution = Evolution::default()
        .with_population(args.population as usize)
        .with_generations(args.generations.get())
        .with_seed(args.seed)
        .with_threads(args.threads.get())
        .with_fitness(
            fitness
                .with_variance_penalty(args.variance_penalty)
                .with_opening_moves(args.opening_moves),
        )
        .with_breeding(breeding);

    run_and_save(evolution, args)?;
    Ok(Status::Success)
}

/// Saves the best tree of each generation. A checkpoint that the user did not name goes at the end.
fn run_and_save(evolution: Evolution, args: &Args) -> Result<()> {
    let Args { out, checkpoint: named, output: form, .. } = args;
    let checkpoint = named.clone().unwrap_or_else(|| output::with_suffix(out, ".checkpoint"));
    ensure!(
        !is_same_file(&checkpoint, out),
        "{}: the checkpoint and the tree need a file each",
        out.display()
    );
    let save = |generation: &Generation| {
        let saved = OutputFile::replace(out, format!("{}\n", generation.best()).as_bytes());
        saved.map_err(|error| io::Error::other(format!("{}: {error}", out.display())))
    };
    let last = match evolution.with_checkpoint(&checkpoint).run(|latest| {
        save(latest)?;
        print(latest, form)
    }) {
        // A closed pipe has to stay recognisable.
        Err(EvolveError::Handler(error)) => return Err(error.into()),
        other => other?,
    };
    // A run that was already complete has handled no generation.
    save(&last)?;
    if named.is_none() {
        fs::remove_file(&checkpoint).with_context(output::about(&checkpoint))?;
    }
    Ok(())
}

/// Whether two outputs would be one file, even if it does not exist yet.
fn is_same_file(first: &Path, second: &Path) -> bool {
    // Only a folder that exists can be resolved, so the file's own name is put back after that.
    let resolve = |path: &Path| {
        let path = path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    OutputFile::check_distinct(first, [second]).is_err()
        || resolve(first).is_some_and(|first| Some(first) == resolve(second))
}

fn print(generation: &Generation, form: &OutputArgs) -> io::Result<()> {
    let (number, size) = (generation.number(), generation.best().symbols().len());
    let (best, mean) = (generation.best_fitness(), generation.mean_fitness());
    let fields = json!({
        "generation": number,
        "best_fitness": best,
        "mean_fitness": mean,
        "size": size,
        "best": generation.best().to_string(),
    });
    let fitness = format!("best fitness {best:7.1}, mean {mean:7.1}");
    form.print(fields, format!("generation {number:3}: {fitness}; the best tree has {size} nodes"))
}

fn against(opponents: &[(PlayerSpec, u32)]) -> Result<Fitness> {
    let mut roster = Roster::default().with_book("off").with_options(engine::options(1)?);
    let entrants =
        opponents.iter().map(|(spec, _)| roster.entrant(spec)).collect::<Result<_, _>>()?;
    let games = opponents.iter().map(|&(_, games)| games);
    Ok(Fitness::against(super::matches::numbered(entrants).into_iter().zip(games)))
}

fn parse_opponent(text: &str) -> Result<(PlayerSpec, u32)> {
    match text.split_once(':').filter(|(games, _)| games.bytes().all(|byte| byte.is_ascii_digit()))
    {
        Some((games, player)) => {
            let games = games.parse().ok().filter(|games| (1..=100_000).contains(games));
            Ok((player.parse()?, games.context("the games are a number from 1 to 100000")?))
        }
        None => Ok((text.parse()?, 1)),
    }
}

fn number_up_to(most: f64) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
        number.with_context(|| format!("expected a number from 0 to {most}"))
    }
}
