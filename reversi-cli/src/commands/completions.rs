use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut program: clap::Command) -> Result<Status> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "reversi", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Success)
}
