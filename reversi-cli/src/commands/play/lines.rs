//! Playing without a terminal: a command on each line.

use std::{
    io,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use anyhow::Result;
use reversi_formats::text::bounded_lines;
use reversi_search::Cancel;

use super::{lesson::Lesson, terminal::POLL};
use crate::output;

/// No command is long, so the rest of a long line is dropped.
const MAX_LINE_BYTES: u64 = 1 << 16;

pub(super) fn play<L: Lesson>(lesson: &mut L, quit: &Cancel) -> Result<()> {
    // Reading on another thread lets a signal end the wait.
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        bounded_lines(io::stdin().lock(), MAX_LINE_BYTES).try_for_each(|line| sender.send(line))
    });

    let commands = format!("type a square, or undo, hint, next ({}) or quit", L::PART);
    output::print(&commands)?;
    let mut help = None;
    loop {
        while lesson.awaits_opponent() && !quit.is_cancelled() {
            lesson.let_opponent_move(quit)?;
        }
        let news = help.take().unwrap_or_else(|| lesson.news());
        output::print(format_args!("{news}\n{}\n{}", lesson.heading(), lesson.diagram()))?;
        if lesson.is_done() {
            if lesson.next()? {
                continue;
            }
            return Ok(());
        }
        let command = loop {
            match lines.recv_timeout(POLL) {
                _ if quit.is_cancelled() => return Ok(()),
                _ if lesson.check_clock() => break None,
                Ok(line) => break Some(line?.text.trim().to_lowercase()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        let Some(command) = command else { continue };
        match (command.as_str(), command.parse()) {
            (_, Ok(square)) => lesson.play(square)?,
            ("next" | "n", _) => _ = lesson.next()?,
            ("undo" | "u", _) => lesson.take_back()?,
            ("hint" | "?", _) => _ = lesson.hint()?,
            ("quit" | "q", _) => return Ok(()),
            _ => help = Some(commands.clone()),
        }
    }
}
