//! The commands for opening books. `write` has those that change one.

mod growth;
mod table;
mod write;

use anyhow::Result;
use reversi_core::Move;
use reversi_search::book::Book;
use serde_json::json;

use crate::{
    Status,
    input::{self, InputArg},
    output::{self, OutputArgs},
};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List a position's moves, with their values and how often they were played
    Show {
        #[command(flatten)]
        input: InputArg,
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Print the lines from a position on, one transcript each
    Export {
        #[command(flatten)]
        input: InputArg,
        #[command(flatten)]
        source: Source,
    },
    /// Check that the file is whole and its values are backed up
    Check {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Add the openings of some games
    Build(write::BuildArgs),
    /// Add whole games, so that a lost one is not played again
    Learn(write::LearnArgs),
    /// Extend the likeliest lines
    Grow(write::GrowArgs),
    /// Add the positions of other books
    Merge(write::MergeArgs),
}

#[derive(clap::Args)]
pub(crate) struct Source {
    /// A book file, or `bundled`
    #[arg(long, value_name = "FILE", default_value = "bundled")]
    book: String,
}

pub(crate) fn run(command: &Command) -> Result<Status> {
    match command {
        Command::Show { input, source, output } => show(&Book::named(&source.book)?, input, output),
        Command::Export { input, source } => export(&Book::named(&source.book)?, input),
        Command::Check { source, output } => check(&source.book, output),
        Command::Build(args) => write::build(args),
        Command::Learn(args) => write::learn(args),
        Command::Grow(args) => write::grow(args),
        Command::Merge(args) => write::merge(args),
    }
}

fn show(book: &Book, input: &InputArg, form: &OutputArgs) -> Result<Status> {
    input::for_each(input.standard_records()?, |record| {
        let position = record.position();
        let fields = json!({
            "position": position,
            "value": book.value(position.board()),
            "moves": book.moves(position.board()),
            "other_moves": Vec::from_iter(book.other_squares(position.board())),
        });
        Ok(form.print(fields, table::of(book, position))?)
    })
}

fn export(book: &Book, input: &InputArg) -> Result<Status> {
    input::for_each(input.standard_records()?, |record| {
        let lead_in = record.into_game();
        for line in book.lines(lead_in.position()) {
            let mut game = lead_in.clone();
            line.moves().try_for_each(|played: Move| game.play(played))?;
            output::print(game)?;
        }
        Ok(())
    })
}

fn check(name: &str, form: &OutputArgs) -> Result<Status> {
    let book = Book::named(name)?;
    let (positions, faults) = (book.len(), book.check());
    let status = faults.iter().map(|fault| output::complain(format_args!("{name}: {fault}"))).max();
    form.print(
        json!({ "positions": positions, "faults": faults.len() }),
        format_args!("{positions} positions, {} with a fault", faults.len()),
    )?;
    Ok(status.unwrap_or(Status::Success))
}
