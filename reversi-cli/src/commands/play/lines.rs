//! Playing without a terminal: a command on each line.

use std::{
    io::{self, BufRead, Read},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use anyhow::Result;
use reversi_search::Cancel;

use super::{Table, terminal::POLL};
use crate::output;

const HELP: &str = "type a square, or undo, hint, next (puzzle) or quit";

pub(super) fn play(table: &mut Table, quit: &Cancel) -> Result<()> {
    // Reading on another thread lets a signal end the wait.
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| next_line(&mut input).transpose())
            .try_for_each(|line| sender.send(line))
    });

    output::print(HELP)?;
    loop {
        while table.sitting.awaits_opponent() && !quit.is_cancelled() {
            table.let_opponent_move(quit)?;
        }
        output::print(format_args!("{}\n{}\n{}", table.news(), table.heading(), table.diagram()))?;
        if table.is_done() {
            if table.next_puzzle()? {
                continue;
            }
            return Ok(());
        }
        let command = loop {
            match lines.recv_timeout(POLL) {
                _ if quit.is_cancelled() => return Ok(()),
                _ if table.sitting.check_clock() => break None,
                Ok(line) => break Some(line?.trim().to_lowercase()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        table.remark = None;
        let Some(command) = command else { continue };
        match (command.as_str(), command.parse()) {
            (_, Ok(square)) => table.play(square)?,
            ("next" | "n", _) => _ = table.next_puzzle()?,
            ("undo" | "u", _) => table.take_back()?,
            ("hint" | "?", _) => _ = table.hint()?,
            ("quit" | "q", _) => return Ok(()),
            _ => table.remark = Some(HELP.into()),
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
