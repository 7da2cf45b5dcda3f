//! The `reversi` command, which parses arguments, calls the libraries and prints.

mod batch;
mod book;
mod commands;
mod engine;
mod input;
mod interrupt;
mod limits;
mod openings;
mod output;
mod picture;

mod selection;
mod wording;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{
    analyze, bench, convert, evolve,
    matches::{self, merge},
    perft, play,
    positions::{search, solve},
    proof, protocols, show, study, train,
};

/// Solve, search and play Reversi (Othello).
#[derive(Parser)]
#[command(
    name = "reversi",
    version,
    after_help = "REVERSI_SIMD=portable|neon|avx2|avx512 forces a code path."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the exact result of each position, and check any scores that come with it
    Solve(solve::Args),
    /// Find the best move within limits (one second, if none is given)
    Search(search::Args),
    /// Solve one huge position as jobs that survive a kill and run on any machine
    #[command(subcommand)]
    Proof(proof::Command),
    /// Count the leaves of the game tree
    Perft(perft::Args),
    /// Time a fixed set of searches and solves, on one thread
    Bench(bench::Args),
    /// Draw the board with its legal moves and disc counts
    Show(show::Args),
    /// Write games and positions in another format
    Convert(convert::Args),
    /// Show every move of a game beside the best one, and where the game was lost
    Analyze(analyze::Args),
    /// Choose games from a file, and find statistics and puzzles in them
    #[command(subcommand)]
    Study(study::Topic),
    /// Play a game in the terminal
    Play(play::Args),
    /// Play a match between two players, or a round robin among more
    Match(matches::Args),
    /// Sum up the saved games of a match, joining its shards
    Merge(merge::Args),
    /// Play as a GTP engine (one second a move, if there is no limit or clock)
    Gtp(protocols::GtpArgs),
    /// Serve a GUI that speaks the NBoard protocol
    Nboard(protocols::Args),
    /// Make training data, fit an evaluator to it, and calibrate its pruning
    #[command(subcommand)]
    Train(train::Command),
    /// Evolve a player by genetic programming
    Evolve(evolve::Args),
    /// Query, build and grow opening books
    #[command(subcommand)]
    Book(commands::book::Command),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// How a command ended, short of an error that stopped it. Later ones take precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    /// Some input was bad or some answer wrong, and this has been reported.
    Failure = 1,
    Interrupted = 130,
}

fn run(command: Command) -> anyhow::Result<Status> {
    // A wrong setting is an error even where no command would use it.
    engine::forced_simd()?;
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Search(args) => search::run(&args),
        Command::Proof(args) => proof::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Study(topic) => study::run(&topic),
        Command::Play(args) => play::run(&args),
        Command::Nboard(args) => protocols::nboard(&args),
        Command::Match(args) => matches::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Gtp(args) => protocols::gtp(&args),
        Command::Train(args) => train::run(&args),
        Command::Evolve(args) => evolve::run(&args),
        Command::Book(args) => commands::book::run(&args),
        Command::Completions { shell } => {
            // The generator would panic at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "reversi", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Success)
        }
    }
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    if let Command::Gtp(_) = command {
        interrupt::end_with_reader();
    }
    let result = interrupt::listen().and_then(|()| run(command));
    let status = result.unwrap_or_else(|error| match output::is_closed_pipe(&error) {
        true => Status::Success,
        false => output::complain(format_args!("{error:#}")),
    });
    ExitCode::from(status.max(interrupt::status()) as u8)
}
