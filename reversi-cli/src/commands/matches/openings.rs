//! Where a match's openings come from.

use anyhow::{Result, ensure};
use clap::value_parser;
use reversi_core::{Game, Position, record::Record};
use reversi_lab::arena::{BalancedOpenings, shuffled};

use crate::{
    Status,
    input::{Input, Item},
    output,
    players::Evaluators,
};

#[derive(clap::Args)]
pub(super) struct OpeningArgs {
    /// Transcripts or positions to start from, one a line [default: balanced random openings]
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    openings: Option<Input>,
    /// The length of the balanced openings; 0 is the start position
    #[arg(long, value_name = "N", default_value_t = 8, conflicts_with = "openings")]
    #[arg(value_parser = value_parser!(u32).range(..=40))]
    opening_moves: u32,
}

pub(super) struct Openings {
    pub(super) games: Box<dyn Iterator<Item = Game> + Send>,
    /// The same for all shards of a match, wherever each keeps its file.
    pub(super) description: String,
    /// A failure if some were bad, which has been reported.
    pub(super) status: Status,
}

impl OpeningArgs {
    pub(super) fn supply(
        &self,
        seed: u64,
        for_gtp: bool,
        evaluators: &mut Evaluators,
    ) -> Result<Openings> {
        let Some(input) = &self.openings else {
            let moves = self.opening_moves;
            let mut games =
                BalancedOpenings::new(evaluators.get(None)?, seed)?.with_moves(moves).peekable();
            ensure!(games.peek().is_some(), "found no balanced opening of {moves} moves");
            let description = format!("balanced openings of {moves} moves");
            return Ok(Openings { games: Box::new(games), description, status: Status::Success });
        };

        let mut games = Vec::new();
        let status = input.for_each(|Item { record, place, .. }| {
            Ok(match playable(record, for_gtp) {
                Ok(game) => {
                    games.push(game);
                    Status::Success
                }
                Err(fault) => output::complain(format_args!("{place}: {fault}")),
            })
        })?;
        ensure!(!games.is_empty(), "none of the openings can be played");
        let description = format!("{} given openings", games.len());
        Ok(Openings { games: Box::new(shuffled(games, seed).into_iter()), description, status })
    }
}

fn playable(record: Record, for_gtp: bool) -> Result<Game, &'static str> {
    let game = record.into_game();
    if game.position().outcome().is_some() {
        Err("this game is over, so it is no opening")
    } else if for_gtp && game.start() != Position::START {
        Err("GTP cannot set up a position; give the moves that lead to it")
    } else {
        Ok(game)
    }
}
