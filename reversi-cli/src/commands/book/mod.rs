//! The commands for opening books. `write` has those that change one.

mod export;
mod growth;
mod table;
mod write;

use anyhow::Result;
use reversi_search::book::Book;
use serde_json::json;

use crate::{
    Status, book,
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
    /// Print the lines from a position on, or a repertoire, or write the book in another program's format
    Export(export::Args),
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
    Grow(growth::GrowArgs),
    /// Search the exits of the likeliest lines deeper
    Deepen(growth::DeepenArgs),
    /// Add the positions of other books
    Merge(write::MergeArgs),
}

#[derive(clap::Args)]
pub(crate) struct Source {
    /// A book file of ours, Edax's or Egaroucid's, or `bundled`
    #[arg(long, value_name = "FILE", default_value = "bundled")]
    book: String,
}

pub(crate) fn run(command: &Command) -> Result<Status> {
    match command {
        Command::Show { input, source, output } => show(&book::read(&source.book)?, input, output),
        Command::Export(args) => export::run(args),
        Command::Check { source, output } => check(&source.book, output),
        Command::Build(args) => write::build(args),
        Command::Learn(args) => write::learn(args),
        Command::Grow(args) => growth::grow(args),
        Command::Deepen(args) => growth::deepen(args),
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

fn check(name: &str, form: &OutputArgs) -> Result<Status> {
    let book = book::read(name)?;
    let (positions, faults) = (book.len(), book.check());
    let status = faults.iter().map(|fault| output::complain(format_args!("{name}: {fault}"))).max();
    form.print(
        json!({ "positions": positions, "faults": faults.len() }),
        format_args!("{positions} positions, {} with a fault", faults.len()),
    )?;
    Ok(status.unwrap_or(Status::Success))
}
