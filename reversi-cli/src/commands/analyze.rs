use std::{io, path::PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use reversi_core::{Color, Move, Score, record::Tags};
use reversi_search::analysis::{Analysis, JudgedMove};
use serde_json::json;

use crate::{
    Status,
    diagram::Standing,
    engine::EngineArgs,
    input::InputArg,
    interrupt::Interrupt,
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
    /// Also draw the score over the game into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (mut searcher, interrupt) = (args.engine.searcher()?, Interrupt::install()?);
    let (mut picture, mut games) = (Picture::new(args.svg.as_deref()), 0);

    let status = args.input.for_each(|item| {
        games += 1;
        let game = item.record.into_game();
        let length = game.moves().filter_map(Move::square).count();
        if length == 0 {
            return Ok(output::complain(format_args!(
                "{}: there is no move to analyze; `reversi search` judges a position",
                item.place
            )));
        }
        let limits = match args.limits {
            LimitArgs { level: None, time: None, nodes: None, .. } => {
                args.limits.adjust(Analysis::default_limits(&game))
            }
            _ => args.limits.given(),
        };

        let bar = output::bar("moves");
        bar.set_length(length as u64);
        searcher.clear();
        let analysis = interrupt.during(|cancel| {
            Analysis::of(&game, &mut searcher, &limits.with_cancel(cancel.clone()), |_| bar.inc(1))
        });
        drop(bar);

        let names = names(&item.tags);
        picture.add(|| picture::chart(&analysis, &names));
        if args.output.json {
            analysis.moves().iter().try_for_each(|judged| print_json(games, judged))?;
        } else {
            output::print(format_args!(
                "{}{} against {}\n",
                if games > 1 { "\n" } else { "" },
                names[0],
                names[1]
            ))?;
            print_table(&analysis)?;
            output::print(format_args!("\n{}", Standing(game.position().to_sized())))?;
            print_summary(&analysis, Color::Black, &names[0])?;
            print_summary(&analysis, Color::White, &names[1])?;
        }
        Ok(interrupt.status())
    })?;
    picture.save()?;
    Ok(status)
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
