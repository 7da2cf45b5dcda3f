mod tables;

use std::collections::HashSet;

use anyhow::Result;
use clap::value_parser;
use reversi_core::{Score, record::AnyRecord, sized};
use reversi_formats::Entry;
use reversi_study::{
    Aim, Engine, Explorer, Listing, Outcomes, Puzzle, Quiz, Scorecard, opening::Opening,
};
use serde_json::{Value, json};

use super::analyze::ReviewArgs;
use crate::{
    Status, batch,
    engine::EngineArgs,
    input, interrupt,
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
        /// Take the positions where the only move with the best score was missed
        #[arg(long)]
        best_score: bool,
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
        Topic::Puzzles { common, empties, best_score, engine } => {
            puzzles(common, *empties, if *best_score { Aim::BestScore } else { Aim::Win }, engine)
        }
    }
}

fn games(Common { games, output }: &Common) -> Result<Status> {
    let mut header = (!output.json).then_some(tables::GAMES_HEADER);
    input::for_each(games.records()?, |entry| {
        let Entry { record, tags, place, .. } = entry.into_game();
        let listing = Listing::new(place.record(), &record, &tags);
        if let Some(header) = header.take() {
            output::print(header)?;
        }
        let line =
            if output.json { serde_json::to_string(&listing)? } else { tables::game(&listing) };
        Ok(output::print(line)?)
    })
}

fn players(review: &ReviewArgs) -> Result<Status> {
    let (selection, mut scorecard) = (review.games.selection()?, Scorecard::default());
    let status = review.for_each(0, |Entry { record, tags, .. }, analysis| {
        let sides = selection.sides(tags).into_iter().filter(|_| analysis.is_whole());
        sides.for_each(|side| scorecard.add(side, record, tags, analysis));
        Ok(())
    })?;
    match scorecard.performances() {
        rows if review.output.json || rows.is_empty() => {
            rows.iter().try_for_each(|row| output::print(json!(row)))
        }
        rows => output::print(tables::players(&rows)),
    }?;
    Ok(status)
}

fn position(
    common: &Common,
    limits: &LimitArgs,
    book: &str,
    engine: &EngineArgs,
) -> Result<Status> {
    let (games, book) = (&common.games, crate::book::read(book)?);
    let mut explorer = match games.lead_in()? {
        Some(lead_in) => Explorer::after(lead_in),
        None => Explorer::new(sized::Position::start_sized(games.input.size)),
    };
    let status = input::for_each(games.records()?, |Entry { record, tags, .. }| {
        match record {
            AnyRecord::Standard(record) => explorer.add(&record.into_game(), &tags),
            AnyRecord::Other(record) => explorer.add(&record.into_game(), &tags),
        }
        Ok(())
    })?;
    let limits = limits.adjust(explorer.default_limits());
    explorer.evaluate(&mut Engine::new(engine.eval.named(), engine.options()?), &limits, &book)?;
    common.output.print(position_fields(&explorer), tables::position(&explorer))?;
    Ok(status)
}

fn position_fields(explorer: &Explorer) -> Value {
    let moves = explorer.choices().into_iter().map(|choice| {
        let Outcomes { games, wins, draws, losses, .. } = choice.results;
        json!({
            "move": choice.square,
            "games": games, "wins": wins, "draws": draws, "losses": losses,
            "value": choice.value.map(Score::discs),
            "exact": choice.exact,
            "opening": choice.opening,
        })
    });
    let Outcomes { games, wins, draws, losses, .. } = explorer.results();
    json!({
        "position": explorer.position(),
        "opening": explorer.opening().map(Opening::name),
        "games": games, "wins": wins, "draws": draws, "losses": losses,
        "moves": Vec::from_iter(moves),
    })
}

fn puzzles(
    Common { games, output }: &Common,
    empties: u32,
    aim: Aim,
    engine: &EngineArgs,
) -> Result<Status> {
    let (selection, mut found) = (games.selection()?, HashSet::new());
    let find = |engine: &mut Engine, entry: Entry<_>, _| {
        let Entry { record, tags, place, .. } = entry.into_game();
        let sides = selection.sides(&tags);
        let find =
            |cancel: &_| Puzzle::find_in(&record, &tags, &sides, empties, aim, engine, cancel);
        Ok((place.record(), interrupt::during(find)?))
    };
    let print = |(number, puzzles): (u64, Vec<Puzzle>)| {
        for puzzle in puzzles.into_iter().filter(|new| found.insert(new.problem().position())) {
            output.print(puzzle_fields(&puzzle, number), puzzle)?;
        }
        Ok(Status::Success)
    };
    let status = batch::run(engine, Engine::new, games.records()?, |_| true, find, print)?;
    if found.is_empty() && status == Status::Success {
        output::note(format_args!(
            "these games have no puzzle with {empties} empty squares or fewer"
        ));
    }
    Ok(status)
}

fn puzzle_fields(puzzle: &Puzzle, game: u64) -> Value {
    let problem = puzzle.problem();
    json!({
        "position": problem.position(),
        "ply": puzzle.ply(),
        "best": puzzle.answer(),
        "best_score": problem.score_of(puzzle.answer()),
        "move": puzzle.played(),
        "score": problem.score_of(puzzle.played()),
        "game": game,
    })
}
