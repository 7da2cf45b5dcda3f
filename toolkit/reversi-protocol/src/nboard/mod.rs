//! The engine's side of the NBoard protocol, version 2, for a searcher with any evaluator.
//!
//! ```
//! use std::io;
//! use reversi_core::{Board, Score, evaluator};
//! use reversi_protocol::nboard::Server;
//! use reversi_search::{Limits, Searcher};
//!
//! let searcher = Searcher::new(evaluator::from_fn(|_: &Board| Score::ZERO))?;
//! let server = Server::new(searcher, Limits::default().with_depth(2));
//!
//! // A real engine serves `io::stdin()` and `io::stdout()`.
//! let mut replies = Vec::new();
//! server.serve(&b"nboard 2\ngo\n"[..], &mut replies, io::sink())?;
//! assert!(String::from_utf8(replies)?.contains("=== "));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod replies;
mod session;

use std::{
    error::Error,
    fmt,
    io::{self, BufRead, BufReader, Read, Write},
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use reversi_core::{Evaluator, Game, Score};
use reversi_formats::text::{self, BoundedLine};
use reversi_search::{Cancel, Limits, Searcher, book::Book};

use self::session::Session;
use crate::MAX_LINE_BYTES;

/// A script that pipes in `go` and `quit` wants its answer, and a GUI that quits wants no engine left.
const GRACE: Duration = Duration::from_secs(2);

type Cause = Box<dyn Error + Send + Sync>;
type Learner = Box<dyn FnMut(&mut Book, &Game, &Limits) -> Result<(), Cause> + Send>;

/// A searcher with the settings to serve it.
pub struct Server<E> {
    searcher: Searcher<E>,
    limits: Limits,
    name: String,
    book: Book,
    variety: Score,
    seed: u64,
    learner: Option<Learner>,
}

struct Request {
    line: BoundedLine,
    cancel: Cancel,
    /// This is cancelled once a `ping` has made the answer unwanted.
    obsolete: Cancel,
}

impl<E: Evaluator> Server<E> {
    /// A server without a book, which searches within these limits. The GUI may set a depth and a clock.
    pub fn new(searcher: Searcher<E>, limits: Limits) -> Server<E> {
        let (name, book) = ("reversi".into(), Book::default());
        Server { searcher, limits, name, book, variety: Score::ZERO, seed: 0, learner: None }
    }

    /// The name that the GUI shows, `reversi` by default.
    #[must_use]
    pub fn with_name(self, name: &str) -> Server<E> {
        Server { name: text::printable(name), ..self }
    }

    /// Plays from a book. [`Book::choose`] explains the variety and the seed.
    #[must_use]
    pub fn with_book(self, book: Book, variety: Score, seed: u64) -> Server<E> {
        Server { book, variety, seed, ..self }
    }

    /// Has the command `learn` call this, to add the game to the book within the limits given.
    /// `book::Author` in `reversi-lab` can do that. Without a learner, the command changes nothing.
    #[must_use]
    pub fn with_learner(
        self,
        learn: impl FnMut(&mut Book, &Game, &Limits) -> Result<(), Box<dyn Error + Send + Sync>>
        + Send
        + 'static,
    ) -> Server<E> {
        Server { learner: Some(Box::new(learn)), ..self }
    }

    /// Answers commands until `quit` or the end of the input. Unknown ones are told to the `log`.
    ///
    /// Another thread reads the commands, so that a `ping` can cancel what came before it.
    /// They are carried out in order, so its `pong` follows all earlier output.
    ///
    /// # Errors
    ///
    /// If the input or the output fails, or the system refuses the thread.
    pub fn serve(
        self,
        input: impl Read + Send + 'static,
        mut output: impl Write,
        mut log: impl Write,
    ) -> io::Result<()> {
        let (sender, requests) = mpsc::channel();
        let (_serving, served) = mpsc::channel::<()>();
        thread::Builder::new().spawn(move || {
            let cancel = listen(BufReader::new(input), sender);
            // The wait ends early once every request has its answer.
            let _ = served.recv_timeout(GRACE);
            cancel.cancel();
        })?;
        let mut session = Session::new(self, &mut output, &mut log);
        requests.into_iter().try_for_each(|request| session.answer(&request?))
    }
}

impl<E> fmt::Debug for Server<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Passes the requests on until the GUI quits, and returns the handle that cancels the last ones.
fn listen(input: impl BufRead, sender: Sender<io::Result<Request>>) -> Cancel {
    let (mut cancel, mut obsolete) = (Cancel::new(), Cancel::new());
    for line in text::bounded_lines(input, MAX_LINE_BYTES) {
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
