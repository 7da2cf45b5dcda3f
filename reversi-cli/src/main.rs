//! The `reversi` command: a thin front end to the libraries.

fn main() -> std::process::ExitCode {
    reversi_cli::main()
}
