use std::path::PathBuf;

use anyhow::Result;
use reversi_core::{Color, Evaluator, Move, Position};
use reversi_eval::{AnyEvaluator, Share};
use serde_json::{Value, json};

use crate::{
    Status,
    diagram::Diagram,
    engine,
    input::InputArg,
    output::{self, OutputArgs, json_score},
    picture::{self, Picture},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    /// Also show this evaluator's score, and each term's share of it
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<String>,
    /// Also draw the board into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let evaluator = args.eval.as_deref().map(engine::evaluator).transpose()?;
    let mut separator = "";
    let mut picture = Picture::new(args.svg.as_deref());
    let status = args.input.for_each(|item| {
        let game = item.record.into_game();
        let (position, last) = (game.position(), game.moves().rev().find_map(Move::square));
        picture.add(|| picture::board(position, last));
        if args.output.json {
            output::print(as_json(position, evaluator.as_ref()))?;
        } else {
            output::print(format_args!("{separator}{}\n{position}", Diagram::new(position)))?;
            evaluator.iter().try_for_each(|evaluator| print_evaluation(position, evaluator))?;
            separator = "\n";
        }
        Ok(Status::Success)
    })?;
    picture.save()?;
    Ok(status)
}

fn shares(position: Position, evaluator: &AnyEvaluator) -> Vec<Share<'_>> {
    match evaluator {
        AnyEvaluator::Linear(linear) => linear.shares(&position.board()).collect(),
        _ => Vec::new(),
    }
}

fn print_evaluation(position: Position, evaluator: &AnyEvaluator) -> std::io::Result<()> {
    output::print("")?;
    for share in shares(position, evaluator) {
        let (name, value, weight, discs) =
            (share.name(), share.value(), share.weight(), share.discs() + 0.0);
        output::print(format_args!("{name:20} {value:6.1} x {weight:6.2} = {discs:+7.2}"))?;
    }
    output::print(format_args!(
        "{:38} {:7}",
        format!("score for {}", position.turn()),
        evaluator.score(&position.board())
    ))
}

fn as_json(position: Position, evaluator: Option<&AnyEvaluator>) -> Value {
    let mut object = json!({
        "position": position,
        "legal": Vec::from_iter(position.board().legal_moves()),
        "turn": position.turn(),
        "black": position.discs(Color::Black).count(),
        "white": position.discs(Color::White).count(),
        "over": position.board().is_over(),
    });
    if let Some(evaluator) = evaluator {
        let term = |s: &Share| json!({ "name": s.name(), "value": s.value(), "weight": s.weight(), "score": s.discs() });
        object["score"] = json_score(evaluator.score(&position.board()));
        object["terms"] = shares(position, evaluator).iter().map(term).collect();
    }
    object
}
