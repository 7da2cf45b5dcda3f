//! The flags that say where the openings of games come from.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use reversi_core::{
    Rules,
    sized::{Board, Game, Position, Size},
};
use reversi_eval::NamedEvaluator;
use reversi_formats::{Entry, Input, ReadError};
use reversi_lab::arena::Openings;
use reversi_study::Engine;

use crate::{Status, engine, input};

#[derive(clap::Args)]
pub(crate) struct OpeningArgs {
    /// Transcripts or positions to start from, one a line [default: random openings, balanced on 8x8]
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true, value_parser = input::parser())]
    openings: Option<Input>,
    /// The length of the random openings; 0 is the start position [default: the board's size]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    #[arg(value_parser = value_parser!(u32).range(..=40))]
    opening_moves: Option<u32>,
}

impl OpeningArgs {
    /// One opening, if a flag asks for that. The status is that of [`get`](OpeningArgs::get).
    pub(crate) fn draw(
        &self,
        is_wanted: bool,
        size: Size,
        seed: u64,
    ) -> Result<(Option<Game>, Status)> {
        if !is_wanted && self.openings.is_none() && self.opening_moves.is_none() {
            return Ok((None, Status::Success));
        }
        let (mut openings, status) = self.get(size, seed, false, &NamedEvaluator::default())?;
        let is_unbalanced = self.openings.is_none() && size != Size::STANDARD;
        let opening = if is_unbalanced {
            Engine::new(NamedEvaluator::default(), engine::options(1)?).most_even(openings)?
        } else {
            openings.next()
        };
        Ok((Some(opening.context("found no opening of that length")?), status))
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.openings.as_ref()?.path()
    }

    /// The status is a failure if some openings were bad, which has been reported.
    pub(crate) fn get(
        &self,
        size: Size,
        seed: u64,
        for_gtp: bool,
        judge: &NamedEvaluator,
    ) -> Result<(Openings<Board>, Status)> {
        let (moves, mut status) =
            (self.opening_moves.unwrap_or(size.get() as u32), Status::Success);
        let openings = match &self.openings {
            None if size != Size::STANDARD => Openings::random(size, moves, seed),
            None => Openings::balanced(judge.get()?, moves, seed)?.into_sized(),
            Some(input) => {
                let mut games = Vec::new();
                let given =
                    input::read(input, size)?.map(|entry| admit(entry?.into_game(), size, for_gtp));
                status = input::for_each(given, |game| {
                    games.push(game);
                    Ok(())
                })?;
                ensure!(!games.is_empty(), "none of the openings can be played");
                Openings::given(games, seed)
            }
        };
        Ok((openings, status))
    }
}

fn admit(entry: Entry<Game>, size: Size, for_gtp: bool) -> Result<Game, ReadError> {
    let why = match entry.record {
        game if game.board().size() != size => "this board is not of the --size of the games",
        game if for_gtp && game.start() != Position::start_sized(size) => {
            "GTP cannot set up a position; give the moves that lead to it"
        }
        game if game.board().is_over() => "this game is over, so it is no opening",
        game => return Ok(game),
    };
    Err(ReadError::refusal(entry.place, why))
}
