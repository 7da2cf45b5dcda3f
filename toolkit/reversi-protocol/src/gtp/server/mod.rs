//! The engine's side.

mod board;
mod session;
mod time;

use std::io::{self, BufReader, Read, Write};

use reversi_formats::text::{self, BoundedLine};
use reversi_search::player::Player;

use self::session::{ErrorReply, Session};
use crate::MAX_LINE_BYTES;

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
        for line in text::bounded_lines(BufReader::new(input), MAX_LINE_BYTES) {
            let line = without_comment(line?);
            let words = Vec::from_iter(line.text.split_whitespace());
            let (id, words) = match &words[..] {
                [] if line.is_whole => continue,
                [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
                all => ("", all),
            };
            let reply = match words {
                [command, arguments @ ..] if line.is_whole => session.answer(command, arguments),
                _ => Err(ErrorReply::SyntaxError),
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

/// The line without its comment and control characters. A comment may go beyond the limit.
fn without_comment(mut line: BoundedLine) -> BoundedLine {
    let counts = |&symbol: &char| symbol == '\t' || !(symbol.is_control() || symbol == '\u{feff}');
    line.is_whole |= line.text.contains('#');
    line.text = line.text.chars().take_while(|&symbol| symbol != '#').filter(counts).collect();
    line
}
