use std::{fs, io, num::NonZero, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use reversi_core::Score;
use reversi_lab::evolve::{Breeding, Evolution, EvolveError, Fitness, Generation};
use serde_json::json;

use crate::{
    Status, book, engine,
    files::{self, beside},
    output::{self, OutputArgs},
    players::{self, Defaults, Evaluators, PlayerSpec},
};

#[derive(clap::Args)]
#[command(after_help = players::HELP)]
pub(crate) struct Args {
    /// Where the best tree of the latest generation goes
    #[arg(long, value_name = "FILE", value_parser = files::named)]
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
    /// Trees to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = engine::thread_count())]
    threads: Option<usize>,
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

impl Args {
    fn fitness(&self) -> Result<Fitness> {
        let fitness = if self.opponent.is_empty() {
            Fitness::default()
        } else {
            let (specs, games): (Vec<_>, Vec<_>) = self.opponent.iter().cloned().unzip();
            let defaults = Defaults {
                eval: None,
                book: book::OFF,
                variety: Score::ZERO,
                hash: 1,
                timeout: Duration::from_secs(60),
                has_clock: false,
            };
            let entrants = players::entrants(&specs, &defaults, &mut Evaluators::default())?;
            Fitness::against(entrants.into_iter().zip(games))
        };
        Ok(fitness
            .with_variance_penalty(self.variance_penalty)
            .with_opening_moves(self.opening_moves))
    }

    fn breeding(&self) -> Breeding {
        Breeding::default()
            .with_tournament(self.tournament.get())
            .with_crossover(self.crossover)
            .with_mutation(self.mutation)
            .with_elites(self.elites)
            .with_max_size(self.max_size.get())
            .with_mobility_and_stability(self.mobility_and_stability)
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let checkpoint = args.checkpoint.clone().unwrap_or_else(|| beside(&args.out, ".checkpoint"));
    ensure!(
        !files::is_same_output(&checkpoint, &args.out),
        "--checkpoint and --out need a file each"
    );
    // A tree may take the place of one that it has met.
    files::ensure_distinct(
        &args.out,
        args.opponent.iter().flat_map(|(spec, _)| spec.engine_files()),
    )?;
    let evolution = Evolution::default()
        .with_population(args.population as usize)
        .with_generations(args.generations.get())
        .with_seed(args.seed)
        .with_threads(args.threads.unwrap_or_else(engine::all_cores))
        .with_fitness(args.fitness()?)
        .with_breeding(args.breeding())
        .with_checkpoint(&checkpoint);

    let save = |generation: &Generation| {
        files::replace(&args.out, format!("{}\n", generation.best()).as_bytes())
    };
    let last = evolution.run(|generation| {
        save(generation).map_err(|error| io::Error::other(format!("{error:#}")))?;
        print(generation, &args.output)
    });
    save(&last.map_err(|error| match error {
        // A closed pipe has to stay recognisable.
        EvolveError::Handler(error) => error.into(),
        other => anyhow::Error::from(other),
    })?)?;
    if args.checkpoint.is_none() {
        fs::remove_file(&checkpoint).with_context(|| checkpoint.display().to_string())?;
    }
    Ok(Status::Success)
}

fn print(generation: &Generation, format: &OutputArgs) -> io::Result<()> {
    let (number, best, mean) =
        (generation.number(), generation.best_fitness(), generation.mean_fitness());
    let (tree, size) = (generation.best().to_string(), generation.best().symbols().len());
    output::print(if format.json {
        json!({ "generation": number, "best_fitness": best, "mean_fitness": mean, "size": size, "best": tree }).to_string()
    } else {
        format!(
            "generation {number:3}: best fitness {best:7.1}, mean {mean:7.1}; the best tree has {size} nodes"
        )
    })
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
