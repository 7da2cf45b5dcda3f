//! Playing without a terminal: a command on each line.

use std::{
    io::{self, BufRead, Read},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use anyhow::{Context, Result};
use reversi_lab::sitting::Coach;
use reversi_search::Cancel;

use super::{diagram, terminal::POLL};
use crate::output;

const HELP: &str = "type a square, or undo, hint, next (puzzle) or quit";

pub(super) fn play(coach: &mut Coach, quit: &Cancel) -> Result<()> {
    // Reading on another thread lets a signal end the wait.
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| next_line(&mut input).transpose())
            .try_for_each(|line| sender.send(line))
    });

    output::print(HELP)?;
    let mut help = None;
    loop {
        while coach.sitting().awaits_opponent() && !quit.is_cancelled() {
            coach.let_opponent_move(quit).context("the opponent failed")?;
        }
        let news = help.take().unwrap_or_else(|| coach.news());
        output::print(format_args!("{news}\n{}\n{}", coach.heading(), diagram(coach)))?;
        if coach.is_done() {
            if coach.next_puzzle()? {
                continue;
            }
            return Ok(());
        }
        let command = loop {
            match lines.recv_timeout(POLL) {
                _ if quit.is_cancelled() => return Ok(()),
                _ if coach.check_clock() => break None,
                Ok(line) => break Some(line?.trim().to_lowercase()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        let Some(command) = command else { continue };
        match (command.as_str(), command.parse()) {
            (_, Ok(square)) => coach.play(square)?,
            ("next" | "n", _) => _ = coach.next_puzzle()?,
            ("undo" | "u", _) => coach.take_back()?,
            ("hint" | "?", _) => _ = coach.hint()?,
            ("quit" | "q", _) => return Ok(()),
            _ => help = Some(HELP.into()),
        }
    }
}

/// No command is long, so the rest of a long line is dropped.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    input.take(1 << 16).read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into()))
}
