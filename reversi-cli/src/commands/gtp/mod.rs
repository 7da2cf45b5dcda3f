//! The engine's side of the Go Text Protocol: reading commands and framing replies.

mod board;
mod session;
mod time;

use std::io::{self, BufRead, Read};

use anyhow::Result;
use reversi_search::Searcher;

use self::session::{Refusal, Session};
use crate::{Status, engine::EngineArgs, limits::LimitArgs, output};

const MAX_LINE_BYTES: u64 = 1 << 16;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    limits: LimitArgs,
    /// Play without an opening book
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

struct Line {
    /// Without its comment and control characters.
    text: String,
    is_whole: bool,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let searcher = Searcher::with_options(args.engine.evaluator()?, &args.engine.options()?)?;
    let mut session = Session::new(searcher, args.limits.clone());
    let mut input = io::stdin().lock();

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

fn next_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64;
    let is_cut = length == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n')?;
    }
    let counts = |&symbol: &char| symbol == '\t' || !(symbol.is_control() || symbol == '\u{feff}');
    let text = String::from_utf8_lossy(&bytes);
    let text = text.chars().take_while(|&symbol| symbol != '#').filter(counts).collect();
    Ok((length > 0).then(|| Line { text, is_whole: !is_cut || bytes.contains(&b'#') }))
}
