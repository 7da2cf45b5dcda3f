//! Where a match's openings come from.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::value_parser;
use reversi_core::{
    Board, Game, Position, Rules,
    record::AnyRecord,
    sized::{self, Size},
};
use reversi_lab::arena::{BalancedOpenings, random_openings, shuffled};

use crate::{
    Status,
    input::{Input, Item},
    output,
    players::Evaluators,
};

const OTHER_SIZE: &str = "this board is not of the --size of the match";

#[derive(clap::Args)]
pub(super) struct OpeningArgs {
    /// Transcripts or positions to start from, one a line [default: random openings, balanced on 8x8]
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    openings: Option<Input>,
    /// The length of the random openings; 0 is the start position [default: the board's size]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    #[arg(value_parser = value_parser!(u32).range(..=40))]
    opening_moves: Option<u32>,
}

pub(super) struct Openings<B: Rules> {
    pub(super) games: Box<dyn Iterator<Item = Game<B>> + Send>,
    /// The same for all shards of a match, wherever each keeps its file.
    pub(super) description: String,
    /// A failure if some were bad, which has been reported.
    pub(super) status: Status,
}

impl OpeningArgs {
    pub(super) fn path(&self) -> Option<&Path> {
        self.openings.as_ref()?.path()
    }

    pub(super) fn standard(
        &self,
        seed: u64,
        for_gtp: bool,
        evaluators: &mut Evaluators,
    ) -> Result<Openings<Board>> {
        let Some(input) = &self.openings else {
            let moves = self.opening_moves.unwrap_or(8);
            let games = BalancedOpenings::new(evaluators.get(None)?, seed)?.with_moves(moves);
            return generated(games, format!("balanced openings of {moves} moves"));
        };
        given(input, Size::STANDARD, seed, |record| match record {
            AnyRecord::Standard(record) => Some(record.into_game())
                .filter(|game| !for_gtp || game.start() == Position::START)
                .ok_or("GTP cannot set up a position; give the moves that lead to it"),
            AnyRecord::Other(_) => Err(OTHER_SIZE),
        })
    }

    pub(super) fn sized(&self, size: Size, seed: u64) -> Result<Openings<sized::Board>> {
        let Some(input) = &self.openings else {
            let moves = self.opening_moves.unwrap_or(size.get() as u32);
            let games = random_openings(sized::Position::start_sized(size), moves, seed);
            return generated(games, format!("random openings of {moves} moves at size {size}"));
        };
        given(input, size, seed, |record| match record {
            AnyRecord::Other(record) if record.position().board().size() == size => {
                Ok(record.into_game())
            }
            _ => Err(OTHER_SIZE),
        })
    }
}

fn generated<B: Rules>(
    games: impl Iterator<Item = Game<B>> + Send + 'static,
    description: String,
) -> Result<Openings<B>> {
    let mut games = games.peekable();
    ensure!(games.peek().is_some(), "found no {description}");
    Ok(Openings { games: Box::new(games), description, status: Status::Success })
}

fn given<B: Rules>(
    input: &Input,
    size: Size,
    seed: u64,
    admit: impl Fn(AnyRecord) -> Result<Game<B>, &'static str>,
) -> Result<Openings<B>> {
    let mut games = Vec::new();
    let status = input.for_each_of_any_size(size, |Item { record, place, .. }| {
        let fault = match admit(record) {
            Ok(game) if game.position().outcome().is_none() => {
                games.push(game);
                return Ok(Status::Success);
            }
            Ok(_) => "this game is over, so it is no opening",
            Err(fault) => fault,
        };
        Ok(output::complain(format_args!("{place}: {fault}")))
    })?;
    ensure!(!games.is_empty(), "none of the openings can be played");
    let description = format!("{} given openings at size {size}", games.len());
    Ok(Openings { games: Box::new(shuffled(games, seed).into_iter()), description, status })
}
