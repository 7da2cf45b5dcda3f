//! The engine's side of the Go Text Protocol, which puts any [`Player`] into a GUI or a match.
//!
//! ```
//! use std::io;
//! use reversi_search::{gtp::Server, player::Gain};
//!
//! // A real engine serves `io::stdin()` and `io::stdout()`.
//! let (commands, mut replies) = ("play black f5\ngenmove white\n", Vec::new());
//! Server::new(Gain::new(1)).serve(commands.as_bytes(), &mut replies, io::sink())?;
//! assert_eq!(replies, b"= \n\n= f4\n\n");
//! # Ok::<_, io::Error>(())
//! ```
//!
//! The controller's side is `GtpPlayer` in `reversi-lab`.

mod board;
mod session;
mod time;

use std::io::{self, BufRead, BufReader, Read, Write};

use self::session::{Refusal, Session};
use crate::{
    player::Player,
    text::{self, Line},
};

/// A player with the settings to serve it. The server keeps the board and the clocks.
#[derive(Debug)]
pub struct Server<P> {
    player: P,
    name: String,
    version: String,
    seed: u64,
}

impl<P: Player> Server<P> {
    /// A server that goes by the name `reversi` and this crate's version.
    pub fn new(player: P) -> Server<P> {
        let (name, version) = ("reversi".into(), env!("CARGO_PKG_VERSION").into());
        Server { player, name, version, seed: 0 }
    }

    /// The answers to the commands `name` and `version`.
    #[must_use]
    pub fn with_name(self, name: &str, version: &str) -> Server<P> {
        Server { name: text::printable(name), version: text::printable(version), ..self }
    }

    /// The player's seed for the first game, 0 by default. Each game takes the next.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Server<P> {
        Server { seed, ..self }
    }

    /// Answers commands until `quit` or the end of the input.
    ///
    /// A reply has no room for remarks, so book moves and the player's failures are told to
    /// the `log`. Controllers show an engine's standard error.
    ///
    /// # Errors
    ///
    /// If the input or the output fails.
    pub fn serve(
        mut self,
        input: impl Read,
        mut output: impl Write,
        mut log: impl Write,
    ) -> io::Result<()> {
        let mut session =
            Session::new(&mut self.player, [&self.name, &self.version], self.seed, &mut log);
        let mut input = BufReader::new(input);
        while let Some(line) = next_line(&mut input)? {
            let words = Vec::from_iter(line.text.split_whitespace());
            let (id, words) = match &words[..] {
                [] if line.is_whole => continue,
                [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
                all => ("", all),
            };
            let reply = match words {
                [command, arguments @ ..] if line.is_whole => session.answer(command, arguments),
                _ => Err(Refusal::SyntaxError),
            };
            match reply {
                Ok(text) => write!(output, "={id} {text}\n\n")?,
                Err(refusal) => write!(output, "?{id} {refusal}\n\n")?,
            }
            output.flush()?;
            if session.has_quit() {
                break;
            }
        }
        Ok(())
    }
}

/// The next line, without its comment and control characters.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let counts = |&symbol: &char| symbol == '\t' || !(symbol.is_control() || symbol == '\u{feff}');
    Ok(text::next_line(input)?.map(|Line { text, is_whole }| Line {
        is_whole: is_whole || text.contains('#'),
        text: text.chars().take_while(|&symbol| symbol != '#').filter(counts).collect(),
    }))
}
