use std::{fs, num::NonZero, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use reversi_core::Evaluator;
use reversi_eval::{AnyEvaluator, ErrorModel, Network, Patterns};
use reversi_lab::{
    Shard,
    train::{Calibration, Dataset, Fit, Progress, SelfPlay},
};
use serde_json::json;

use crate::{
    Status, engine,
    files::{self, beside, replace},
    input::Input,
    output::{self, OutputArgs},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play games and save their positions with labels
    Generate(Generate),
    /// Fit weights to labelled positions
    Fit(FitArgs),
    /// Add the error model that selective search needs to a weight file
    Calibrate(Calibrate),
    /// Show how well an evaluator predicts the held-out labels
    Validate(Validate),
}

#[derive(clap::Args)]
struct Generate {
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
    /// The evaluator that plays [default: the strongest bundled one]
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<String>,
    /// Start most games from parts of these
    #[arg(long, value_name = "FILE", num_args = 1.., value_parser = Input::parser())]
    openings: Vec<Input>,
    /// Drop every game that passes through one of these positions, under any symmetry
    #[arg(long, value_name = "FILE", num_args = 1.., value_parser = Input::parser())]
    exclude: Vec<Input>,
    /// Play only part I of N
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    work: Work,
}

#[derive(clap::Args)]
struct FitArgs {
    /// The file for the evaluator. A stopped fit resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE", value_parser = files::named)]
    out: PathBuf,
    /// Fit a network instead of the pattern tables
    #[arg(long, conflicts_with = "linear")]
    network: bool,
    /// Fit the features of this linear evaluator instead of the pattern tables
    #[arg(long, value_name = "NAME|FILE")]
    linear: Option<String>,
    /// Start from this network or these pattern weights, and fit more of the same kind
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "linear")]
    from: Option<String>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 3)]
    epochs: u32,
    /// Scale a network's learning rate by this, up to 10 [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = parse_rate)]
    rate: Option<f32>,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
struct Calibrate {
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
struct Validate {
    /// The evaluator to judge [default: the strongest bundled one]
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<String>,
    #[command(flatten)]
    data: Data,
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
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = engine::thread_count())]
    threads: Option<usize>,
}

impl Work {
    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(engine::all_cores)
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    match &args.step {
        Step::Generate(args) => generate(args),
        Step::Fit(args) => fit(args),
        Step::Calibrate(args) => calibrate(args),
        Step::Validate(args) => {
            let evaluator = engine::evaluator_or_default(args.eval.as_deref())?;
            print_validation(&evaluator, &Dataset::load_held_out(&args.data.folders)?, &args.output)
        }
    }
}

fn generate(args: &Generate) -> Result<Status> {
    let evaluator = engine::evaluator_or_default(args.eval.as_deref())?;
    let mut self_play = SelfPlay::new(args.games)
        .with_depth(args.depth)
        .with_exact_from(args.exact)
        .with_seed(args.work.seed)
        .with_threads(args.work.threads())
        .with_keep_one_in(args.keep_one_in.get())
        .with_shard(args.shard);

    let mut status = Status::Success;
    for input in &args.openings {
        status = status.max(input.for_each(|item| {
            self_play.add_opening(&item.record.into_game());
            Ok(Status::Success)
        })?);
    }
    for input in &args.exclude {
        let read = input.for_each(|item| {
            self_play.exclude(item.record.position().board());
            Ok(Status::Success)
        })?;
        if read != Status::Success {
            bail!(
                "a position that cannot be read cannot be kept out of the data, so no game was played"
            );
        }
    }
    if !args.exclude.is_empty() && !args.openings.is_empty() {
        output::note(format_args!(
            "{} openings pass through an excluded position",
            self_play.dropped_openings()
        ));
    }

    let bar = output::bar("games");
    self_play.run(evaluator, &args.out, |progress| show(&bar, progress))?;
    Ok(status)
}

fn fit(args: &FitArgs) -> Result<Status> {
    let earlier =
        args.linear.as_deref().or(args.from.as_deref()).map(engine::evaluator).transpose()?;
    let is_network = args.network || matches!(earlier, Some(AnyEvaluator::Network(_)));
    ensure!(is_network || args.rate.is_none(), "--rate is for a network only");
    let (folders, checkpoint) = (&args.data.folders, beside(&args.out, ".checkpoint"));
    let data = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let data = Vec::from_iter(data.filter(|path| path.extension() == Some("samples".as_ref())));
    files::ensure_distinct(&args.out, data.iter().map(PathBuf::as_path))?;
    let fit = Fit::default()
        .with_epochs(args.epochs)
        .with_rate(args.rate.unwrap_or(1.0))
        .with_seed(args.work.seed)
        .with_threads(args.work.threads())
        .with_checkpoint(&checkpoint);

    let bar = output::bar("samples");
    let progress = |progress| show(&bar, progress);
    let network_file = |network: Network| (network.to_bytes(), AnyEvaluator::from(network));
    let pattern_file = |patterns: Patterns| (patterns.to_bytes(), AnyEvaluator::from(patterns));
    let (bytes, evaluator) = match (&earlier, args.linear.is_some(), args.network) {
        (Some(AnyEvaluator::Linear(features)), true, _) => {
            let linear = fit.linear(features, &Dataset::load(folders)?, progress)?;
            (linear.to_toml().into_bytes(), linear.into())
        }
        (_, true, _) => {
            bail!("--linear needs a linear evaluator; leave it out to fit pattern tables")
        }
        (Some(AnyEvaluator::Network(network)), ..) => {
            network_file(fit.network(Some(network), folders, progress)?)
        }
        (None, _, true) => network_file(fit.network(None, folders, progress)?),
        (Some(_), _, true) => bail!("with --network, --from needs a network"),
        (Some(AnyEvaluator::Patterns(patterns)), ..) => {
            pattern_file(fit.refine(patterns, &Dataset::load(folders)?, progress)?)
        }
        (None, ..) => pattern_file(fit.patterns(&Dataset::load(folders)?, progress)?),
        (Some(_), ..) => {
            bail!("--from needs a network or pattern weights; use --linear for a linear evaluator")
        }
    };
    drop(bar);
    replace(&args.out, &bytes)?;
    // A fit of no epochs has no checkpoint.
    if checkpoint.exists() {
        fs::remove_file(&checkpoint).with_context(|| checkpoint.display().to_string())?;
    }
    print_validation(&evaluator, &Dataset::load_held_out(folders)?, &args.output)
}

fn calibrate(args: &Calibrate) -> Result<Status> {
    let bytes = match AnyEvaluator::load(&args.weights)? {
        AnyEvaluator::Network(network) => {
            let model = measure(args, network.clone().with_error_model(None).into())?;
            network.with_error_model(Some(model)).to_bytes()
        }
        AnyEvaluator::Patterns(patterns) => {
            let model = measure(args, patterns.clone().with_error_model(None).into())?;
            patterns.with_error_model(Some(model)).to_bytes()
        }
        _ => bail!(
            "{}: only networks and pattern weights hold an error model",
            args.weights.display()
        ),
    };
    replace(&args.weights, &bytes)?;
    Ok(Status::Success)
}

fn measure(args: &Calibrate, evaluator: AnyEvaluator) -> Result<ErrorModel> {
    let data = Dataset::load_held_out(&args.data.folders)?;
    let calibration = Calibration::new(args.positions)
        .with_depth(args.depth)
        .with_exact_from(args.exact)
        .with_seed(args.work.seed)
        .with_threads(args.work.threads());
    let (folder, bar) = (beside(&args.weights, ".calibration"), output::bar("positions"));
    Ok(calibration.run(evaluator, &data, &folder, |progress| show(&bar, progress))?)
}

fn parse_rate(text: &str) -> Result<f32> {
    let factor = text.parse()?;
    ensure!(factor > 0.0 && factor <= 10.0, "expected more than 0 and at most 10");
    Ok(factor)
}

fn print_validation(
    evaluator: &impl Evaluator,
    data: &Dataset,
    output: &OutputArgs,
) -> Result<Status> {
    for (from, to) in (1..=60).step_by(6).map(|from| (from, from + 5)) {
        let accuracy = data.validate(evaluator, from..=to);
        let (samples, error, bias, slope) =
            (accuracy.count(), accuracy.mean_error(), accuracy.bias(), accuracy.slope());
        if samples > 0 && output.json {
            output::print(
                json!({ "empties": [from, to], "samples": samples, "error": error, "bias": bias, "slope": slope }),
            )?;
        } else if samples > 0 {
            output::print(format_args!(
                "{from:2}-{to:2} empties, {samples:7} held out: {accuracy}"
            ))?;
        }
    }
    Ok(Status::Success)
}

fn show(bar: &ProgressBar, progress: Progress) {
    bar.set_length(progress.total());
    bar.set_position(progress.done());
}
