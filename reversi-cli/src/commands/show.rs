use std::path::{Path, PathBuf};

use anyhow::Result;
use reversi_core::{Color, Evaluator, Rules, Score, SquareSet, record::AnyRecord, sized::Position};
use reversi_eval::{AnyEvaluator, Share};
use serde_json::{Value, json};

use crate::{
    Status,
    diagram::Diagram,
    engine,
    input::SizedInputArg,
    output::{self, OutputArgs, json_score},
    picture::{self, Picture},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: SizedInputArg,
    /// Also show this evaluator's score, and each term's share of it
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<String>,
    /// Also draw the board into this file, or - for standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let evaluator = args.eval.as_deref().map(engine::evaluator).transpose()?;
    let (mut separator, mut sized) = ("", None);
    let mut picture = Picture::new(
        args.svg.as_deref(),
        [args.input.path(), args.eval.as_deref().map(Path::new)],
    )?;
    let status = args.input.for_each(|item| {
        let (Diagram { position, last_move, .. }, evaluation) = match item.record {
            AnyRecord::Standard(record) => {
                let board = record.position().board();
                let evaluation = evaluator.as_ref().map(|evaluator| match evaluator {
                    AnyEvaluator::Linear(linear) => {
                        (linear.score(&board), linear.shares(&board).collect())
                    }
                    _ => (evaluator.score(&board), Vec::new()),
                });
                (Diagram::of_game(&record.into_game()), evaluation)
            }
            AnyRecord::Other(record) => {
                let board = record.position().board();
                if args.eval.is_some() && sized.is_none() {
                    sized = Some(engine::sized_evaluator(args.eval.as_deref())?);
                }
                let evaluation = sized
                    .as_ref()
                    .map(|linear| (linear.score(&board), linear.shares(&board).collect()));
                (Diagram::of_game(&record.into_game()), evaluation)
            }
        };
        picture.add(|| picture::board(position, last_move));
        if args.output.json {
            output::print(as_json(position, evaluation))?;
        } else {
            output::print(format_args!("{separator}{}\n{position}", Diagram::new(position)))?;
            evaluation
                .into_iter()
                .try_for_each(|evaluation| print_evaluation(position, evaluation))?;
            separator = "\n";
        }
        Ok(Status::Success)
    });
    picture.save_after(status)
}

/// A score, and each term's share of it if there are terms.
type Evaluation<'a> = (Score, Vec<Share<'a>>);

fn print_evaluation(position: Position, (score, shares): Evaluation<'_>) -> std::io::Result<()> {
    output::print("")?;
    for share in shares {
        let (name, value, weight, discs) =
            (share.name(), share.value(), share.weight(), share.discs() + 0.0);
        output::print(format_args!("{name:20} {value:6.1} x {weight:6.2} = {discs:+7.2}"))?;
    }
    output::print(format_args!("{:38} {:7}", format!("score for {}", position.turn()), score))
}

fn as_json(position: Position, evaluation: Option<Evaluation<'_>>) -> Value {
    let mut object = json!({
        "position": position,
        "legal": Vec::from_iter(position.board().legal_moves()),
        "turn": position.turn(),
        "black": position.discs(Color::Black).count(),
        "white": position.discs(Color::White).count(),
        "over": position.board().is_over(),
    });
    if let Some((score, shares)) = evaluation {
        let term = |s: &Share| json!({ "name": s.name(), "value": s.value(), "weight": s.weight(), "score": s.discs() });
        object["score"] = json_score(score);
        object["terms"] = shares.iter().map(term).collect();
    }
    object
}
