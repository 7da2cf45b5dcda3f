//! The flags that choose games from an input.

use std::{iter, ops::RangeInclusive, sync::OnceLock};

use anyhow::{Context, Result};
use reversi_core::{Color, record::AnyRecord, sized};
use reversi_formats::{Entry, Input};
use reversi_study::Selection;

use crate::input::{self, SizedInputArg};

#[derive(clap::Args)]
pub(crate) struct GamesArgs {
    #[command(flatten)]
    pub(crate) input: SizedInputArg,
    /// Only the games of a player whose name has these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only that player's games with this colour
    #[arg(long, visible_alias = "colour", value_name = "SIDE")]
    color: Option<Color>,
    /// Only the games of a tournament whose name has these words
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Only the games of this year, or of years such as 1980-1989
    #[arg(long, value_name = "YEAR", value_parser = parse_years)]
    year: Option<RangeInclusive<u16>>,
    /// Only the games that go through this opening, such as tiger
    #[arg(long, value_name = "NAME")]
    opening: Option<String>,
    /// Only the games that reach this position or these moves, under any symmetry
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true, value_parser = input::parser())]
    position: Option<Input>,
    /// Standard input can be read only once.
    #[arg(skip)]
    lead_in: OnceLock<sized::Game>,
}

impl GamesArgs {
    /// The game that --position gives.
    pub(crate) fn lead_in(&self) -> Result<Option<&sized::Game>> {
        if let Some(input) = self.position.as_ref().filter(|_| self.lead_in.get().is_none()) {
            let game = input::read(input, self.input.size)?.only()?.into_game().record;
            self.lead_in.get_or_init(|| game);
        }
        Ok(self.lead_in.get())
    }

    pub(crate) fn selection(&self) -> Result<Selection> {
        let mut selection = Selection::default();
        if let Some(name) = &self.player {
            selection = selection.with_player(name);
        }
        if let Some(color) = self.color {
            selection = selection.with_color(color);
        }
        if let Some(name) = &self.event {
            selection = selection.with_event(name);
        }
        if let Some(years) = &self.year {
            selection = selection.with_years(years.clone());
        }
        if let Some(game) = self.lead_in()? {
            selection = selection.with_position(game.position());
        }
        if let Some(name) = &self.opening {
            selection = selection.with_opening(name)?;
        }
        Ok(selection)
    }

    /// The chosen records and the bad ones. If none is chosen, an error about that comes last.
    pub(crate) fn records(&self) -> Result<impl Iterator<Item = Result<Entry<AnyRecord>>>> {
        let mut unfinished = Some(self.selection()?);
        let mut records = self.input.records()?;
        Ok(iter::from_fn(move || {
            let selection = unfinished.as_mut()?;
            for entry in records.by_ref() {
                match entry {
                    Ok(entry) if !selection.admits(&entry.record, &entry.tags) => {}
                    entry => return Some(entry.map_err(Into::into)),
                }
            }
            let why_none = unfinished.take()?.check().err()?;
            Some(Err(why_none.into()))
        }))
    }
}

fn parse_years(text: &str) -> Result<RangeInclusive<u16>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let years =
        first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    years.filter(|years| !years.is_empty()).context("expected a year, or two such as 1980-1989")
}
