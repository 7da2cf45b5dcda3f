use std::{mem, path::PathBuf};

use anyhow::Result;
use reversi_core::{Color, Rules, SquareSet};
use reversi_eval::NamedEvaluator;
use reversi_study::picture::Picture;
use serde_json::json;

use crate::{
    Status,
    input::{self, SizedInputArg},
    output::OutputArgs,
    picture::Panels,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: SizedInputArg,
    /// Draw the whole game with its moves numbered, as on a tournament sheet
    #[arg(long)]
    numbered: bool,
    /// Also show this evaluator's score, and each term's share of it
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<NamedEvaluator>,
    /// Also draw the board into this file, or - for standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let inputs = [args.input.path(), args.eval.as_ref().and_then(NamedEvaluator::path)];
    let (mut panels, mut gap) = (Panels::new(args.svg.as_deref(), inputs)?, "");
    let status = input::for_each(args.input.records()?, |entry| {
        let game = entry.into_game().record;
        let position = game.position();
        let mut fields = json!({
            "position": position,
            "legal": Vec::from_iter(position.board().legal_moves()),
            "turn": position.turn(),
            "black": position.discs(Color::Black).count(),
            "white": position.discs(Color::White).count(),
            "over": position.board().is_over(),
        });
        let mut text = if args.numbered {
            panels.add(|| Picture::of_sheet(&game.sheet()));
            game.sheet().to_string()
        } else {
            panels.add(|| Picture::of_board(game.diagram()));
            format!("{}\n{position}", position.diagram().with_ansi_colors())
        };
        if let Some(explanation) =
            args.eval.as_ref().map(|eval| eval.explain(position)).transpose()?
        {
            fields["score"] = json!(explanation.score());
            fields["terms"] = json!(explanation.shares());
            text += &format!("\n\n{explanation}");
        }
        Ok(args.output.print(fields, format_args!("{}{text}", mem::replace(&mut gap, "\n")))?)
    });
    panels.save_after(status)
}
