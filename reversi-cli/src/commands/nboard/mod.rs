//! The engine's side of the NBoard protocol, version 2.
//!
//! One thread reads the commands and another carries them out in order, so a
//! `ping` can cancel what came before it, and its `pong` follows all earlier output.

mod replies;
mod session;

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use anyhow::Result;
use reversi_search::Cancel;

use self::session::Session;
pub(crate) use crate::protocol::Args;
use crate::{Status, output, protocol};

/// A script that pipes in `go` and `quit` wants its answer, and a GUI that quits wants no engine left.
const GRACE: Duration = Duration::from_secs(2);

struct Request {
    line: protocol::Line,
    cancel: Cancel,
    /// Cancelled if a `ping` has made the answer unwanted.
    obsolete: Cancel,
}

pub(crate) fn run(args: &Args, input: impl Read + Send + 'static) -> Result<Status> {
    let mut session = Session::new(args)?;
    let (sender, requests) = mpsc::channel();
    let (_serving, served) = mpsc::channel::<()>();
    thread::Builder::new().spawn(move || {
        let cancel = listen(BufReader::new(input), sender);
        // The wait ends early once every request has its answer.
        let _ = served.recv_timeout(GRACE);
        cancel.cancel();
    })?;

    for request in requests {
        match session.answer(&request?) {
            Ok(()) => {}
            Err(error) if error.is::<io::Error>() => return Err(error),
            // The GUI shows a status, and would ignore a line with any other first word.
            Err(error) => output::print(output::printable(&format!("status error: {error:#}")))?,
        }
    }
    Ok(Status::Success)
}

/// Passes the requests on until the GUI quits, and returns the handle that cancels the last ones.
fn listen(mut input: impl BufRead, sender: Sender<io::Result<Request>>) -> Cancel {
    let (mut cancel, mut obsolete) = (Cancel::new(), Cancel::new());
    while let Some(line) = protocol::next_line(&mut input).transpose() {
        let words = line
            .as_ref()
            .map_or(Vec::new(), |line| Vec::from_iter(line.text.split_whitespace().take(3)));
        match words[..] {
            ["quit", ..] => break,
            ["ping", number] if number.parse::<i64>().is_ok() => {
                std::mem::take(&mut obsolete).cancel();
                std::mem::take(&mut cancel).cancel();
            }
            _ => {}
        }
        let failed = line.is_err();
        let request =
            line.map(|line| Request { line, cancel: cancel.clone(), obsolete: obsolete.clone() });
        if sender.send(request).is_err() || failed {
            break;
        }
    }
    cancel
}
