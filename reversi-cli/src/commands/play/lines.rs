//! Playing without a terminal: a command on each line.

use std::{
    io,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use anyhow::{Context, Result};
use reversi_formats::text::bounded_lines;
use reversi_search::Cancel;
use reversi_study::sitting::Coach;

use super::{diagram, terminal::POLL};
use crate::output;

const HELP: &str = "type a square, or undo, hint, next (puzzle) or quit";

/// No command is long, so the rest of a long line is dropped.
const MAX_LINE_BYTES: u64 = 1 << 16;

pub(super) fn play(coach: &mut Coach, quit: &Cancel) -> Result<()> {
    // Reading on another thread lets a signal end the wait.
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        bounded_lines(io::stdin().lock(), MAX_LINE_BYTES).try_for_each(|line| sender.send(line))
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
                Ok(line) => break Some(line?.text.trim().to_lowercase()),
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
