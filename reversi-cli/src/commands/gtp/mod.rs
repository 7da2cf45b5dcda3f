//! The engine's side of the Go Text Protocol: reading commands and framing replies.

mod board;
mod session;
mod time;

use std::io::{self, BufRead, BufReader, Read};

use anyhow::Result;

use self::session::{Refusal, Session};
use crate::{
    Status,
    book::Repertoire,
    output,
    protocol::{self, Line},
};

pub(crate) use crate::protocol::Args;

pub(crate) fn run(args: &Args, input: impl Read) -> Result<Status> {
    let searcher = args.engine.searcher()?;
    let mut session = Session::new(searcher, Repertoire::new(&args.book)?, args.limits.clone());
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
            Ok(text) => output::print(format_args!("={id} {text}\n"))?,
            Err(refusal) => output::print(format_args!("?{id} {refusal}\n"))?,
        }
        if session.has_quit() {
            break;
        }
    }
    Ok(Status::Success)
}

/// Without its comment and control characters.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let counts = |&symbol: &char| symbol == '\t' || !(symbol.is_control() || symbol == '\u{feff}');
    Ok(protocol::next_line(input)?.map(|Line { text, is_whole }| Line {
        is_whole: is_whole || text.contains('#'),
        text: text.chars().take_while(|&symbol| symbol != '#').filter(counts).collect(),
    }))
}
