//! The one rule for stopping. At Ctrl-C, SIGTERM or SIGHUP, work in progress is cancelled, and
//! the command saves and prints what it has. Commands that save as they go just end.

use std::{
    process,
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use reversi_search::Cancel;

use crate::Status;

/// How long a command has to print once its work has stopped. It may be waiting for a pipe.
const GRACE: Duration = Duration::from_secs(3);

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
/// The number of pieces of work in progress.
static WORKING: AtomicUsize = AtomicUsize::new(0);

/// Runs work that stops when the handle is cancelled.
pub(crate) fn during<T>(work: impl FnOnce(&Cancel) -> T) -> T {
    WORKING.fetch_add(1, SeqCst);
    let result = work(&CANCEL);
    WORKING.fetch_sub(1, SeqCst);
    result
}

pub(crate) fn status() -> Status {
    if CANCEL.is_cancelled() { Status::Interrupted } else { Status::Success }
}

/// Only Ctrl-C ends the program at its second coming, since `timeout` and shells send the others twice.
fn stop(is_ctrl_c: bool) {
    let exit = || process::exit(Status::Interrupted as i32);
    match CANCEL.is_cancelled() {
        true if is_ctrl_c => exit(),
        true => {}
        false if WORKING.load(SeqCst) == 0 => exit(),
        false => {
            CANCEL.cancel();
            thread::spawn(move || {
                while WORKING.load(SeqCst) > 0 {
                    thread::sleep(GRACE / 100);
                }
                thread::sleep(GRACE);
                exit()
            });
        }
    }
}

#[cfg(unix)]
pub(crate) fn listen() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals =
        signal_hook::iterator::Signals::new(heeded).context("cannot listen for signals")?;
    thread::Builder::new()
        .spawn(move || signals.forever().for_each(|signal| stop(signal == SIGINT)))?;
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn listen() -> Result<()> {
    ctrlc::set_handler(|| stop(true)).context("cannot listen for Ctrl-C")
}

/// `nohup` and the background jobs of scripts start us with a signal ignored, and it must stay so.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe crate asks for a signal's action without changing it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and without a new action the call only fills in the old.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

/// Ends the program quietly once nobody can read its answers, even in the middle of a search.
/// The end of the input is no such sign, since a script may close it and then wait.
pub(crate) fn end_with_reader() {
    #[cfg(unix)]
    thread::spawn(|| {
        use rustix::event::{PollFd, PollFlags, poll};

        let stdout = std::io::stdout();
        // macOS reports a hang-up only if some event was asked for. This one nearly always holds,
        // so the loop has to sleep.
        let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
        while rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() {
            if watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
                process::exit(Status::Success as i32);
            }
            thread::sleep(Duration::from_millis(100));
        }
    });
}
