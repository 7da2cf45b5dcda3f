use std::collections::HashSet;

use anyhow::Result;
use clap::value_parser;
use reversi_core::{Color, record::AnyRecord, sized};
use reversi_lab::{
    engine::Engine,
    study::{Explorer, Listing, Puzzle, Quiz, Scorecard},
};
use reversi_search::{Options, book::Book};
use serde_json::json;

use super::analyze::{self, Entry, ReviewArgs};
use crate::{
    Status, batch,
    engine::EngineArgs,
    input::{self, Item},
    interrupt,
    limits::LimitArgs,
    output::{self, OutputArgs},
    selection::GamesArgs,
};

#[derive(clap::Subcommand)]
pub(crate) enum Topic {
    /// List the chosen games; `convert` takes the same flags and writes them out
    Games(Common),
    /// Sum up each player's results, and the discs lost in the opening, midgame and endgame
    Players(ReviewArgs),
    /// Show what was played at --position, beside the engine's values
    Position {
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        limits: LimitArgs,
        /// The opening book: a file, `bundled` or `off`
        #[arg(long, value_name = "FILE", default_value = "bundled")]
        book: String,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Write as OBF the positions where the only move that wins or draws was missed
    Puzzles {
        #[command(flatten)]
        common: Common,
        /// The most empty squares in a puzzle
        #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(..=i64::from(Quiz::MOST_EMPTIES)))]
        empties: u32,
        #[command(flatten)]
        engine: EngineArgs,
    },
}

#[derive(clap::Args)]
pub(crate) struct Common {
    #[command(flatten)]
    games: GamesArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(topic: &Topic) -> Result<Status> {
    match topic {
        Topic::Games(common) => games(common),
        Topic::Players(review) => players(review),
        Topic::Position { common, limits, book, engine } => position(common, limits, book, engine),
        Topic::Puzzles { common, empties, engine } => puzzles(common, *empties, engine),
    }
}

fn games(Common { games, output }: &Common) -> Result<Status> {
    let mut header = (!output.json).then_some(Listing::HEADER);
    input::for_each(games.records()?, |Item { record, tags, place }| {
        let game = record.into_sized().into_game();
        let listing = Listing::new(place.record(), &game, &tags);
        header.take().into_iter().try_for_each(output::print)?;
        output::print(if output.json {
            serde_json::to_string(&listing)?
        } else {
            listing.to_string()
        })?;
        Ok(Status::Success)
    })
}

fn players(review: &ReviewArgs) -> Result<Status> {
    let (selection, mut scorecard) = (review.games.selection()?, Scorecard::default());
    let status = review.for_each(0, |Entry { game, tags, .. }, analysis| {
        for side in selection.sides(tags).into_iter().filter(|_| analysis.is_whole()) {
            let name = if side == Color::Black { &tags.black } else { &tags.white };
            scorecard.add(
                name.as_ref().unwrap_or(&side.to_string()),
                side,
                analysis,
                tags.result_of(game),
            );
        }
        Ok(())
    })?;
    match scorecard.performances() {
        rows if review.output.json || rows.is_empty() => {
            rows.iter().try_for_each(|row| output::print(json!(row)))
        }
        _ => output::print(scorecard),
    }?;
    Ok(status)
}

fn position(
    common: &Common,
    limits: &LimitArgs,
    book: &str,
    engine: &EngineArgs,
) -> Result<Status> {
    let (games, book) = (&common.games, Book::named(book)?);
    let mut explorer = match games.lead_in()? {
        Some(lead_in) => Explorer::after(lead_in),
        None => Explorer::new(sized::Position::start_sized(games.input.size)),
    };
    let status = input::for_each(games.records()?, |Item { record, tags, .. }| {
        match record {
            AnyRecord::Standard(record) => explorer.add(&record.into_game(), &tags),
            AnyRecord::Other(record) => explorer.add(&record.into_game(), &tags),
        }
        Ok(Status::Success)
    })?;
    let limits = limits.adjust(explorer.default_limits());
    explorer.evaluate(&mut Engine::new(engine.eval.named(), engine.options()?), &limits, &book)?;
    common.output.print(json!(explorer), explorer)?;
    Ok(status)
}

fn puzzles(Common { games, output }: &Common, empties: u32, engine: &EngineArgs) -> Result<Status> {
    let (selection, evaluator, mut found) =
        (games.selection()?, engine.eval.named(), HashSet::new());
    let make_engine = |options: &Options| Ok(Engine::new(evaluator.clone(), options.clone()));
    let find = |engine: &mut Engine, Entry { number, game, tags }, _| {
        let sides = selection.sides(&tags);
        Ok((
            number,
            interrupt::during(|cancel| Puzzle::find_in(&game, &sides, empties, engine, cancel))?,
        ))
    };
    let print = |(number, puzzles): (u64, Vec<Puzzle>)| {
        for puzzle in puzzles.into_iter().filter(|new| found.insert(new.problem().position())) {
            let mut fields = json!(puzzle);
            fields["game"] = number.into();
            output.print(fields, puzzle)?;
        }
        Ok(Status::Success)
    };
    let entries = analyze::entries(games.records()?, 0);
    let status = batch::run(&engine.options()?, make_engine, entries, |_| true, find, print)?;
    if found.is_empty() && status == Status::Success {
        output::note(format_args!(
            "these games have no puzzle with {empties} empty squares or fewer"
        ));
    }
    Ok(status)
}
