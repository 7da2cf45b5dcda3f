//! Opening books: `write` has the commands that change one, and `read` the others.

mod read;
mod write;

use anyhow::Result;
use clap::Subcommand;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List a position's moves, with their values and how often they were played
    Show(read::ShowArgs),
    /// Print the lines from a position on, one transcript each
    Export(read::ExportArgs),
    /// Check that the file is whole and its values are backed up
    Check(read::CheckArgs),
    /// Add the openings of some games
    Build(write::BuildArgs),
    /// Add whole games, so that a lost one is not played again
    Learn(write::LearnArgs),
    /// Extend the likeliest lines
    Grow(write::GrowArgs),
    /// Add the positions of other books
    Merge(write::MergeArgs),
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    match &args.command {
        Command::Show(args) => read::show(args),
        Command::Export(args) => read::export(args),
        Command::Check(args) => read::check(args),
        Command::Build(args) => write::build(args),
        Command::Learn(args) => write::learn(args),
        Command::Grow(args) => write::grow(args),
        Command::Merge(args) => write::merge(args),
    }
}
