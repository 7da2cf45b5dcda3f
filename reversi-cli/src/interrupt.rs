//! Ctrl-C: work in progress is cancelled and reports what it has. At any other
//! time, or at a second press, the program ends at once.

use std::{
    process,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use anyhow::{Context, Result};
use reversi_search::Cancel;

use crate::Status;

pub(crate) struct Interrupt {
    cancel: Cancel,
    /// This many pieces of work are in progress.
    working: Arc<AtomicUsize>,
}

impl Interrupt {
    pub(crate) fn install() -> Result<Interrupt> {
        let interrupt = Interrupt { cancel: Cancel::new(), working: Arc::default() };
        let (cancel, working) = (interrupt.cancel.clone(), interrupt.working.clone());
        let handler = move || {
            if cancel.is_cancelled() || working.load(SeqCst) == 0 {
                process::exit(Status::Interrupted as i32);
            }
            cancel.cancel();
        };
        ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")?;
        Ok(interrupt)
    }

    /// Runs work that stops when the handle is cancelled.
    pub(crate) fn during<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        self.working.fetch_add(1, SeqCst);
        let result = work(&self.cancel);
        self.working.fetch_sub(1, SeqCst);
        result
    }

    pub(crate) fn status(&self) -> Status {
        if self.cancel.is_cancelled() { Status::Interrupted } else { Status::Success }
    }
}

/// Treats `kill` like Ctrl-C, for work that has something to clean up.
/// Heeding a hang-up as well would defeat `nohup`, so that is only for work at a terminal.
#[cfg(unix)]
pub(crate) fn cancel_on_termination(cancel: &Cancel, on_hang_up: bool) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new(
        [SIGTERM].into_iter().chain(on_hang_up.then_some(SIGHUP)),
    )?;
    let cancel = cancel.clone();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| cancel.cancel()))?;
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn cancel_on_termination(_: &Cancel, _: bool) -> std::io::Result<()> {
    Ok(())
}
