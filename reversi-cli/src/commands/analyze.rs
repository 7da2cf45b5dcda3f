use std::{
    io, mem,
    path::{Path, PathBuf},
};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use indicatif::ProgressBar;
use reversi_core::{Board, Color, Game, Move, Score, record::Tags, sized::Size};
use reversi_search::{
    Searcher,
    analysis::{Analysis, JudgedMove},
    batch::is_small_search,
};
use serde_json::json;

use crate::{
    Status,
    batch::{self, Context, ShardArg},
    diagram::Standing,
    engine::{self, EngineArgs},
    input::{InputArg, Item, Records},
    interrupt,
    limits::LimitArgs,
    output::{self, OutputArgs, json_score, printable},
    picture::{self, Picture},
    results::line_text,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    limits: LimitArgs,
    /// Also draw the score over the game into this file, or - for standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// A game with its number in the input.
struct Entry {
    number: u64,
    game: Game,
    names: [String; 2],
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let evaluator = args.engine.evaluator()?;
    let limits = |game: &Game| match args.limits {
        LimitArgs { level: None, time: None, nodes: None, .. } => {
            args.limits.adjust(Analysis::default_limits(game))
        }
        _ => args.limits.given(),
    };
    // The searches of the opening are the ones that a deep limit makes long.
    let is_small = |entry: &Entry| is_small_search(Board::START, &limits(&entry.game));
    let analyze = |searcher: &mut Option<_>, context: Context<'_>, entry: Entry| {
        let searcher = engine::on_demand(searcher, || {
            Ok(Searcher::with_options(evaluator.clone(), context.options)?)
        })?;
        let bar = if context.is_alone { output::bar("moves") } else { ProgressBar::hidden() };
        bar.set_length(length(&entry.game) as u64);
        searcher.clear();
        let analysis = interrupt::during(|cancel| {
            Analysis::of(
                &entry.game,
                searcher,
                &limits(&entry.game).with_cancel(cancel.clone()),
                |_| bar.inc(1),
            )
        });
        Ok((entry, analysis))
    };

    let inputs = [args.input.path(), args.engine.eval.as_deref().map(Path::new)];
    let (mut picture, mut is_first) = (Picture::new(args.svg.as_deref(), inputs)?, true);
    let print = |(Entry { number, game, names }, analysis): (Entry, Analysis)| {
        picture.add(|| picture::chart(&analysis, &names));
        if args.output.json {
            analysis.moves().iter().try_for_each(|judged| print_json(number, judged))?;
        } else {
            let gap = if mem::take(&mut is_first) { "" } else { "\n" };
            output::print(format_args!("{gap}{} against {}\n", names[0], names[1]))?;
            print_table(&analysis)?;
            output::print(format_args!("\n{}", Standing(game.position().to_sized())))?;
            print_summary(&analysis, Color::Black, &names[0])?;
            print_summary(&analysis, Color::White, &names[1])?;
        }
        Ok(if analysis.moves().len() < length(&game) {
            Status::Interrupted
        } else {
            Status::Success
        })
    };
    let entries = args.shard.select(entries(args.input.records(Size::STANDARD)?));
    let status = batch::run(&args.engine.options()?, entries, is_small, analyze, print);
    picture.save_after(status)
}

fn entries(records: Records<'_>) -> impl Iterator<Item = Result<Entry, String>> {
    let mut number = 0;
    records.map(move |record| {
        let Item { record, tags, place } = record?.standard()?;
        number += 1;
        let game = record.into_game();
        if length(&game) == 0 {
            return Err(format!(
                "{place}: there is no move to analyze; `reversi search` judges a position"
            ));
        }
        Ok(Entry { number, game, names: names(&tags) })
    })
}

fn length(game: &Game) -> usize {
    game.moves().filter_map(Move::square).count()
}

fn names(tags: &Tags) -> [String; 2] {
    [("Black", &tags.black), ("White", &tags.white)].map(|(side, name)| {
        name.as_deref().map_or(side.into(), |name| format!("{} ({side})", printable(name)))
    })
}

fn print_json(game: u64, judged: &JudgedMove) -> io::Result<()> {
    output::print(json!({
        "game": game,
        "ply": judged.ply(),
        "color": judged.color(),
        "move": judged.played().played(),
        "score": json_score(judged.played().score()),
        "best": judged.best().played(),
        "best_score": json_score(judged.best().score()),
        "loss": json_score(judged.loss()),
        "exact": judged.is_exact(),
        "depth": judged.depth(),
        "mistake": judged.is_mistake(),
        "turning_point": judged.is_turning_point(),
        "pv": judged.best().line(),
    }))
}

fn print_table(analysis: &Analysis) -> io::Result<()> {
    output::print("ply  side   move    score  best    score    loss")?;
    analysis.moves().iter().try_for_each(|judged| {
        let (played, best) = (judged.played(), judged.best());
        let (mark, style) = match (judged.is_turning_point(), judged.is_mistake()) {
            (true, _) => ("??", AnsiColor::Red.on_default().bold()),
            (_, true) => ("?", AnsiColor::Yellow.on_default()),
            _ => ("", Style::new()),
        };
        let mut row = format!(
            "{:3}  {:5}  {}{mark:2}  {:>7}",
            judged.ply(),
            judged.color(),
            played.played(),
            discs(judged, played.score())
        );
        if judged.loss() > Score::ZERO {
            let loss = discs(judged, judged.loss()).replace('+', "");
            row += &format!("  {:4}  {:>7}  {loss:>6}", best.played(), discs(judged, best.score()));
        }
        if judged.is_mistake() {
            row += &format!("  {}", line_text(best.line()));
        }
        output::print(format_args!("{style}{row}{style:#}"))
    })
}

fn print_summary(analysis: &Analysis, color: Color, name: &str) -> io::Result<()> {
    let summary = analysis.summary(color);
    output::print(format_args!(
        "{name}: {:.1} discs lost, a best move in {} of {}, mistakes {}",
        summary.loss, summary.best_moves, summary.moves, summary.mistakes
    ))?;
    let mut turning_points = analysis
        .moves()
        .iter()
        .filter(|judged| judged.color() == color && judged.is_turning_point());
    turning_points.try_for_each(|judged| {
        let [played, best] = [judged.played(), judged.best()]
            .map(|scored| format!("{} ({})", scored.played(), discs(judged, scored.score())));
        output::print(format_args!(
            "  turning point at move {}: {played} instead of {best}",
            judged.ply()
        ))
    })
}

/// Only estimates have decimals.
fn discs(judged: &JudgedMove, score: Score) -> String {
    let decimals = if judged.is_exact() { 0 } else { 2 };
    format!("{score:.decimals$}")
}
