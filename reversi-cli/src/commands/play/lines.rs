//! Playing without a terminal: a command on each line.

use std::{
    io,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use anyhow::Result;
use reversi_core::Rules;
use reversi_search::Cancel;

use super::{Sitting, terminal::POLL};
use crate::{output, protocol};

const HELP: &str = "type a square, or undo, hint or quit";

pub(super) fn play(sitting: &mut Sitting<impl Rules>, quit: &Cancel) -> Result<()> {
    // Reading on another thread lets a signal end the wait.
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| protocol::next_line(&mut input).transpose())
            .try_for_each(|line| sender.send(line))
    });

    output::print(format_args!("you play {}: {HELP}", sitting.person()))?;
    loop {
        while sitting.awaits_opponent() && !quit.is_cancelled() {
            sitting.let_opponent_move(quit)?;
        }
        output::print(format_args!("{}\n{}", sitting.news(), sitting.diagram()))?;
        if sitting.is_over() {
            return Ok(());
        }
        let command = loop {
            match lines.recv_timeout(POLL) {
                _ if quit.is_cancelled() => return Ok(()),
                Ok(line) => break line?.text.trim().to_lowercase(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        match (command.as_str(), command.parse()) {
            (_, Ok(square)) => sitting.play(square),
            ("undo" | "u", _) => sitting.take_back(),
            ("hint" | "?", _) => _ = sitting.hint(),
            ("quit" | "q", _) => return Ok(()),
            _ => sitting.tell(HELP),
        }
    }
}
