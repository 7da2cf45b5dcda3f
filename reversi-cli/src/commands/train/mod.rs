mod files;

use std::{num::NonZero, path::PathBuf};

use anyhow::{Result, bail, ensure};
use reversi_eval::{AnyEvaluator, NamedEvaluator, training::Shapes};
use reversi_formats::Input;
use reversi_lab::{
    Shard,
    train::{Calibration, Dataset, Fit, Progress, SelfPlay, ShapeSearch},
};
use serde_json::json;

use self::files::Start;
use crate::{
    Status,
    engine::{EvalArg, ThreadsArg},
    input,
    output::{self, OutputArgs},
};

/// A fit calibrates as the bundled network was calibrated.
const FIT_POSITIONS: u64 = 1500;
const FIT_DEPTH: u32 = 7;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play games and save their positions with labels
    Generate(Generate),
    /// Fit weights to labelled positions, and calibrate them so that a search can prune
    Fit(FitArgs),
    /// Measure the error model of a weight file again, or more thoroughly than `fit` does
    Calibrate(Calibrate),
    /// Show how well an evaluator predicts the held-out labels
    Validate(Validate),
    /// Search for shapes that would mend a network's errors
    Shapes(ShapesArgs),
}

#[derive(clap::Args)]
pub(crate) struct Generate {
    /// The folder for the positions. Run the command again to resume
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Games to play, over all shards
    #[arg(long, value_name = "N")]
    games: u64,
    /// Depth of each search
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Solve exactly from this many empty squares
    #[arg(long, value_name = "EMPTIES", default_value_t = 12)]
    exact: u32,
    /// Save only one in N positions of a game
    #[arg(long, value_name = "N", default_value = "1")]
    keep_one_in: NonZero<usize>,
    /// Label N leaves from each of a game's four searches, in place of the game itself
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4000))]
    leaves: Option<u16>,
    #[command(flatten)]
    eval: EvalArg,
    /// Start most games from parts of these
    #[arg(long, value_name = "FILE", num_args = 1.., value_parser = input::parser())]
    openings: Vec<Input>,
    /// Such a part has at least N moves, and at most 43
    #[arg(long, value_name = "N", default_value_t = 4, requires = "openings", value_parser = clap::value_parser!(u8).range(..=43))]
    from_move: u8,
    /// Drop every game that passes through one of these positions, under any symmetry
    #[arg(long, value_name = "FILE", num_args = 1.., value_parser = input::parser())]
    exclude: Vec<Input>,
    /// Play only part I of N
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    work: Work,
}

#[derive(clap::Args)]
pub(crate) struct FitArgs {
    /// The file for the evaluator. A stopped fit resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE", value_parser = output::file_name)]
    out: PathBuf,
    /// Fit a network instead of the pattern tables
    #[arg(long, conflicts_with = "linear")]
    network: bool,
    /// Fit the features of this linear evaluator instead of the pattern tables
    #[arg(long, value_name = "NAME|FILE")]
    linear: Option<NamedEvaluator>,
    /// Start from this network or these pattern weights, and fit more of the same kind
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "linear")]
    from: Option<NamedEvaluator>,
    /// Give a network the shapes in this file [default: rows, diagonals and corners, or those of --from]
    #[arg(long, value_name = "FILE")]
    shapes: Option<PathBuf>,
    /// Passes over the data [default: 3, or 1 with --from a network]
    #[arg(long, value_name = "N")]
    epochs: Option<u32>,
    /// Scale a network's learning rate by this, up to 10 [default: 1, or 0.5 with --from]
    #[arg(long, value_name = "FACTOR", value_parser = parse_rate)]
    rate: Option<f32>,
    /// Leave out the error model. A search with the weights is then full width, until `train calibrate`
    #[arg(long)]
    no_calibration: bool,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub(crate) struct Calibrate {
    /// The weight file, which is updated. A stopped run resumes from FILE.calibration
    #[arg(long, value_name = "FILE")]
    weights: PathBuf,
    /// Held-out positions to search
    #[arg(long, value_name = "N", default_value_t = 2000)]
    positions: u64,
    /// The greatest depth to search
    #[arg(long, value_name = "N", default_value_t = 8)]
    depth: u32,
    /// Also solve positions with this many empty squares or fewer
    #[arg(long, value_name = "EMPTIES", default_value_t = 18)]
    exact: u32,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    work: Work,
}

#[derive(clap::Args)]
pub(crate) struct Validate {
    #[command(flatten)]
    eval: EvalArg,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub(crate) struct ShapesArgs {
    /// Climbs to make, each from other random squares
    #[arg(long, value_name = "N", default_value_t = 8)]
    climbs: u32,
    #[command(flatten)]
    eval: EvalArg,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
struct Data {
    /// Folders that `train generate` wrote
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,
}

#[derive(clap::Args)]
struct Work {
    /// Seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
}

pub(crate) fn run(step: &Command) -> Result<Status> {
    match step {
        Command::Generate(args) => generate(args),
        Command::Fit(args) => fit(args),
        Command::Calibrate(args) => {
            let calibration = Calibration::new(args.positions)
                .with_depth(args.depth)
                .with_exact_from(args.exact)
                .with_seed(args.work.seed)
                .with_threads(args.work.threads.get());
            files::calibrate(&calibration, &args.weights, &args.data.folders)?;
            Ok(Status::Success)
        }
        Command::Validate(args) => validate(&args.eval.named().get()?, &args.data, &args.output),
        Command::Shapes(args) => find_shapes(args),
    }
}

fn generate(args: &Generate) -> Result<Status> {
    let evaluator = args.eval.named().get()?;
    let mut self_play = SelfPlay::new(args.games)
        .with_depth(args.depth)
        .with_exact_from(args.exact)
        .with_seed(args.work.seed)
        .with_threads(args.work.threads.get())
        .with_keep_one_in(args.keep_one_in.get())
        .with_leaves(args.leaves.map_or(0, usize::from))
        .with_fewest_opening_moves(args.from_move.into())
        .with_shard(args.shard);

    let status =
        input::for_each_in(&args.openings, |game| self_play.add_opening(&game.into_game()))?;
    let exclusion =
        input::for_each_in(&args.exclude, |test| self_play.exclude(test.position().board()))?;
    ensure!(
        exclusion == Status::Success,
        "a position that cannot be read cannot be kept out of the data, so no game was played"
    );
    if !args.exclude.is_empty() && !args.openings.is_empty() {
        let dropped = self_play.dropped_openings();
        output::note(format_args!("{dropped} openings pass through an excluded position"));
    }
    self_play.run(evaluator, &args.out, bar("games"))?;
    Ok(status)
}

fn fit(args: &FitArgs) -> Result<Status> {
    let earlier =
        args.linear.as_ref().or(args.from.as_ref()).map(NamedEvaluator::get).transpose()?;
    let is_network = args.network || matches!(earlier, Some(AnyEvaluator::Network(_)));
    ensure!(is_network || args.rate.is_none(), "--rate is for a network only");
    ensure!(is_network || args.shapes.is_none(), "--shapes is for a network only");
    let start = match (&earlier, args.linear.is_some(), args.network) {
        (None, _, true) => Start::Network(None),
        (None, _, false) => Start::Patterns(None),
        (Some(AnyEvaluator::Linear(features)), true, _) => Start::Linear(features),
        (Some(AnyEvaluator::Network(network)), false, _) => Start::Network(Some(network)),
        (Some(AnyEvaluator::Patterns(patterns)), false, false) => Start::Patterns(Some(patterns)),
        (_, true, _) => {
            bail!("--linear needs a linear evaluator; leave it out to fit pattern tables")
        }
        (_, _, true) => bail!("with --network, --from needs a network"),
        _ => {
            bail!("--from needs a network or pattern weights; use --linear for a linear evaluator")
        }
    };
    let mut fit = Fit::default().with_seed(args.work.seed).with_threads(args.work.threads.get());
    if let Some(epochs) = args.epochs {
        fit = fit.with_epochs(epochs);
    }
    if let Some(rate) = args.rate {
        fit = fit.with_rate(rate);
    }
    if let Some(path) = &args.shapes {
        fit = fit.with_shapes(Shapes::load(path)?);
    }
    let calibration = Calibration::new(FIT_POSITIONS)
        .with_depth(FIT_DEPTH)
        .with_seed(args.work.seed)
        .with_threads(args.work.threads.get());
    let calibration = (!args.no_calibration).then_some(&calibration);
    let evaluator = files::fit(fit, start, calibration, &args.out, &args.data.folders)?;
    validate(&evaluator, &args.data, &args.output)
}

fn parse_rate(text: &str) -> Result<f32> {
    let factor = text.parse()?;
    ensure!(factor > 0.0 && factor <= 10.0, "expected more than 0 and at most 10");
    Ok(factor)
}

fn validate(evaluator: &AnyEvaluator, data: &Data, form: &OutputArgs) -> Result<Status> {
    let data = Dataset::load_held_out(&data.folders)?;
    for (from, to) in (1..=60).step_by(6).map(|from| (from, from + 5)) {
        let accuracy = data.validate(evaluator, from..=to);
        let (error, bias, slope) = (accuracy.mean_error(), accuracy.bias(), accuracy.slope());
        if let samples @ 1.. = accuracy.count() {
            form.print(
                json!({ "empties": [from, to], "samples": samples, "error": error, "bias": bias, "slope": slope }),
                format_args!("{from:2}-{to:2} empties, {samples:7} held out: {accuracy}"),
            )?;
        }
    }
    Ok(Status::Success)
}

fn find_shapes(args: &ShapesArgs) -> Result<Status> {
    let (evaluator, data) = (args.eval.named().get()?, Dataset::load(&args.data.folders)?);
    let search = ShapeSearch::new(args.climbs)
        .with_seed(args.work.seed)
        .with_threads(args.work.threads.get());
    for found in search.run(&evaluator, &data)? {
        let (shape, gain) = (found.shape.to_string(), found.gain);
        args.output.print(
            json!({ "shape": shape.trim_end(), "gain": gain }),
            format_args!("{:5.2}%  {}", 100.0 * gain, shape.trim_end()),
        )?;
    }
    Ok(Status::Success)
}

fn bar(unit: &'static str) -> impl Fn(Progress) + Sync {
    let bar = output::bar(unit);
    move |progress| {
        bar.set_length(progress.total());
        bar.set_position(progress.done());
    }
}
