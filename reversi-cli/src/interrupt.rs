//! Ctrl-C: work in progress is cancelled and reports what it has. At any other
//! time, or at a second press, the program ends at once.

use std::{
    process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use anyhow::{Context, Result};
use reversi_search::Cancel;

use crate::Status;

pub(crate) struct Interrupt {
    cancel: Cancel,
    working: Arc<AtomicBool>,
}

impl Interrupt {
    pub(crate) fn install() -> Result<Interrupt> {
        let interrupt = Interrupt { cancel: Cancel::new(), working: Arc::default() };
        let (cancel, working) = (interrupt.cancel.clone(), interrupt.working.clone());
        let handler = move || {
            if cancel.is_cancelled() || !working.load(SeqCst) {
                process::exit(Status::Interrupted as i32);
            }
            cancel.cancel();
        };
        ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")?;
        Ok(interrupt)
    }

    /// Runs work that stops when the handle is cancelled.
    pub(crate) fn during<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        self.working.store(true, SeqCst);
        let result = work(&self.cancel);
        self.working.store(self.cancel.is_cancelled(), SeqCst);
        result
    }

    pub(crate) fn status(&self) -> Status {
        if self.cancel.is_cancelled() { Status::Interrupted } else { Status::Success }
    }
}
