use std::{num::NonZero, path::PathBuf};

use anyhow::{Context, Result};
use clap::value_parser;
use reversi_core::Score;
use reversi_lab::{
    evolve::{Breeding, Evolution, EvolveError, Fitness},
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

    let evolution = args.checkpoint.iter().fold(evolution, Evolution::with_checkpoint);
    match evolution.save_to(&args.out, |latest| args.output.print(json!(latest), latest)) {
        // A closed pipe has to stay recognisable.
        Err(EvolveError::Handler(error)) => Err(error.into()),
        other => Ok(other.map(|_| Status::Success)?),
    }
}

fn against(opponents: &[(PlayerSpec, u32)]) -> Result<Fitness> {
    let mut roster =
        Roster::default().with_book("off", Score::ZERO).with_options(engine::options(1)?);
    let entrants =
        opponents.iter().map(|(spec, _)| roster.entrant(spec)).collect::<Result<_, _>>()?;
    let games = opponents.iter().map(|&(_, games)| games);
    Ok(Fitness::against(Roster::numbered(entrants).into_iter().zip(games)))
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
