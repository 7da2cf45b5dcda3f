use std::{io, mem, path::PathBuf};

use anyhow::Result;
use reversi_core::{Color, Evaluator, Rules, Score, SquareSet, sized::Position};
use reversi_eval::{AnyEvaluator, NamedEvaluator, Share};
use reversi_search::picture::Picture;
use serde_json::json;

use crate::{
    Status,
    input::{self, SizedInputArg},
    output::{self, OutputArgs, json_score},
    picture::Panels,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: SizedInputArg,
    /// Also show this evaluator's score, and each term's share of it
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<NamedEvaluator>,
    /// Also draw the board into this file, or - for standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

/// A score, and each term's share of it if there are terms.
type Evaluation<'a> = (Score, Vec<Share<'a>>);

pub(crate) fn run(args: &Args) -> Result<Status> {
    let inputs = [args.input.path(), args.eval.as_ref().and_then(NamedEvaluator::path)];
    let (mut panels, mut gap) = (Panels::new(args.svg.as_deref(), inputs)?, "");
    let status = input::for_each(args.input.records()?, |item| {
        let game = item.record.into_sized().into_game();
        let (position, board) = (game.position(), game.board());
        let (standard, sized);
        let evaluation = match (&args.eval, board.to_standard()) {
            (None, _) => None,
            (Some(named), Some(board)) => {
                standard = named.get()?;
                let shares = match &standard {
                    AnyEvaluator::Linear(linear) => linear.shares(&board).collect(),
                    _ => Vec::new(),
                };
                Some((standard.score(&board), shares))
            }
            (Some(named), None) => {
                sized = named.for_any_size()?;
                Some((sized.score(&board), sized.shares(&board).collect()))
            }
        };
        panels.add(|| Picture::of_board(game.diagram()));
        match args.output.json {
            true => print_json(position, evaluation)?,
            false => print_text(mem::replace(&mut gap, "\n"), position, evaluation)?,
        }
        Ok(Status::Success)
    });
    panels.save_after(status)
}

fn print_text(gap: &str, position: Position, evaluation: Option<Evaluation<'_>>) -> io::Result<()> {
    output::print(format_args!("{gap}{}\n{position}", position.diagram().with_ansi_colors()))?;
    let Some((score, shares)) = evaluation else { return Ok(()) };
    output::print("")?;
    for share in shares {
        let (name, value, weight) = (share.name(), share.value(), share.weight());
        output::print(format!(
            "{name:20} {value:6.1} x {weight:6.2} = {:+7.2}",
            share.discs() + 0.0
        ))?;
    }
    output::print(format_args!("{:38} {score:7}", format!("score for {}", position.turn())))
}

fn print_json(position: Position, evaluation: Option<Evaluation<'_>>) -> io::Result<()> {
    let mut object = json!({
        "position": position,
        "legal": Vec::from_iter(position.board().legal_moves()),
        "turn": position.turn(),
        "black": position.discs(Color::Black).count(),
        "white": position.discs(Color::White).count(),
        "over": position.board().is_over(),
    });
    if let Some((score, shares)) = evaluation {
        (object["score"], object["terms"]) = (json_score(score), json!(shares));
    }
    output::print(object)
}
