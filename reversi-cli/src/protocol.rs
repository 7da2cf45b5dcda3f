//! What the two engine protocols share: their flags, and reading lines from a GUI.

use std::io::{self, BufRead, Read};

use crate::{book::BookArgs, engine::EngineArgs, limits::LimitArgs};

pub(crate) const MAX_LINE_BYTES: u64 = 1 << 16;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
    #[command(flatten)]
    pub(crate) book: BookArgs,
    #[command(flatten)]
    pub(crate) engine: EngineArgs,
}

pub(crate) struct Line {
    pub(crate) text: String,
    /// False if the line went beyond the limit, and the rest of it was dropped.
    pub(crate) is_whole: bool,
}

pub(crate) fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64;
    let is_whole = length < MAX_LINE_BYTES || bytes.ends_with(b"\n");
    if !is_whole {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| Line { text: String::from_utf8_lossy(&bytes).into(), is_whole }))
}
