//! The flags that say where the openings of games come from.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use reversi_core::{
    Board, Game, Position, Rules,
    sized::{self, Size},
};
use reversi_eval::NamedEvaluator;
use reversi_lab::arena::Openings;

use crate::{
    Status,
    input::{self, Input, Item},
    output,
};

const OTHER_SIZE: &str = "this board is not of the --size of the games";

#[derive(clap::Args)]
pub(crate) struct OpeningArgs {
    /// Transcripts or positions to start from, one a line [default: random openings, balanced on 8x8]
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    openings: Option<Input>,
    /// The length of the random openings; 0 is the start position [default: the board's size]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    #[arg(value_parser = value_parser!(u32).range(..=40))]
    opening_moves: Option<u32>,
}

/// The status is a failure if some openings were bad, which has been reported.
pub(crate) type Checked<B> = (Openings<B>, Status);

impl OpeningArgs {
    /// One opening, if a flag asks for that.
    pub(crate) fn draw(
        &self,
        is_wanted: bool,
        size: Size,
        seed: u64,
    ) -> Result<Option<sized::Game>> {
        if !is_wanted && self.openings.is_none() && self.opening_moves.is_none() {
            return Ok(None);
        }
        let game = match size {
            Size::STANDARD => self
                .standard(seed, false, &NamedEvaluator::default())?
                .0
                .next()
                .map(|game| game.to_sized()),
            _ => self.sized(size, seed)?.0.next(),
        };
        game.context("found no opening of that length").map(Some)
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.openings.as_ref()?.path()
    }

    pub(crate) fn standard(
        &self,
        seed: u64,
        for_gtp: bool,
        judge: &NamedEvaluator,
    ) -> Result<Checked<Board>> {
        let Some(input) = &self.openings else {
            let moves = self.opening_moves.unwrap_or(8);
            return Ok((Openings::balanced(judge.get()?, moves, seed)?, Status::Success));
        };
        given(input, Size::STANDARD, seed, |game| match game.to_standard().ok_or(OTHER_SIZE)? {
            game if !for_gtp || game.start() == Position::START => Ok(game),
            _ => Err("GTP cannot set up a position; give the moves that lead to it"),
        })
    }

    pub(crate) fn sized(&self, size: Size, seed: u64) -> Result<Checked<sized::Board>> {
        let moves = self.opening_moves.unwrap_or(size.get() as u32);
        let admit =
            |game: sized::Game| (game.board().size() == size).then_some(game).ok_or(OTHER_SIZE);
        match &self.openings {
            Some(input) => given(input, size, seed, admit),
            None => Ok((Openings::random(size, moves, seed), Status::Success)),
        }
    }
}

fn given<B: Rules>(
    input: &Input,
    size: Size,
    seed: u64,
    admit: impl Fn(sized::Game) -> Result<Game<B>, &'static str>,
) -> Result<Checked<B>> {
    let mut games = Vec::new();
    let status = input::for_each(input.records(size)?, |Item { record, place, .. }| {
        let fault = match admit(record.into_sized().into_game()) {
            Ok(game) if game.board().is_over() => "this game is over, so it is no opening",
            Ok(game) => {
                games.push(game);
                return Ok(Status::Success);
            }
            Err(fault) => fault,
        };
        Ok(output::complain(format_args!("{place}: {fault}")))
    })?;
    ensure!(!games.is_empty(), "none of the openings can be played");
    Ok((Openings::given(games, seed), status))
}
