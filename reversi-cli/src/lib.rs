//! The `reversi` command, which parses arguments, calls the libraries and prints.
//!
//! To play and solve from Rust, use `reversi-core`, `reversi-eval`, `reversi-search` and `reversi-lab`.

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
mod results;
mod saved_games;
mod selection;

use std::{
    env,
    ffi::OsString,
    io::{self, Read, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{
    analyze, convert, evolve, matches, merge, perft, play, proof, protocols, search, show, solve,
    study, train,
};

/// Solve, search and play Reversi (Othello).
#[derive(Parser)]
#[command(
    name = "reversi",
    version,
    after_help = "REVERSI_SIMD=portable|avx2|avx512 forces a code path."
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
    Proof(proof::Step),
    /// Count the leaves of the game tree
    Perft(perft::Args),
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
    Train(train::Step),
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

/// The engine protocols read their commands from `input`.
fn run(command: Command, input: Box<dyn Read + Send>) -> anyhow::Result<Status> {
    // A wrong setting is an error even where no command would use it.
    engine::forced_simd()?;
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Search(args) => search::run(&args),
        Command::Proof(args) => proof::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Study(topic) => study::run(&topic),
        Command::Play(args) => play::run(&args),
        Command::Nboard(args) => protocols::nboard(&args, input),
        Command::Match(args) => matches::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Gtp(args) => protocols::gtp(&args, input),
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

/// Runs the command with the arguments and the standard streams of the process.
pub fn main() -> ExitCode {
    let command = Cli::parse_from(env::args_os()).command;
    if let Command::Gtp(_) = command {
        interrupt::end_with_reader();
    }
    exit_code(interrupt::listen().and_then(|()| run(command, Box::new(io::stdin()))))
}

/// Runs the command without listening for signals. `gtp` and `nboard` read from `input`.
pub fn main_with(arguments: Vec<OsString>, input: Box<dyn Read + Send>) -> ExitCode {
    exit_code(run(Cli::parse_from(arguments).command, input))
}

fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| match output::is_closed_pipe(&error) {
        true => Status::Success,
        false => output::complain(format_args!("{error:#}")),
    });
    ExitCode::from(status.max(interrupt::status()) as u8)
}
