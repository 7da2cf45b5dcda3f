//! The `INPUT` argument: a file, standard input, or the text itself.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::builder::{OsStringValueParser, TypedValueParser};
use encoding_rs_io::DecodeReaderBytes;
use reversi_core::{Game, record::Record};

use crate::{Status, output};

/// Hundreds of times the longest real line.
const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub(crate) struct InputArg {
    /// A file, - for standard input, or a position or transcript [default: the start position]
    #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    input: Option<Input>,
}

#[derive(Clone)]
pub(crate) enum Input {
    Stdin,
    File(PathBuf),
    Text(String),
}

/// A record and where it stands, as in `games.txt:3`.
pub(crate) struct Item {
    pub(crate) record: Record,
    pub(crate) place: String,
}

impl InputArg {
    /// See [`Input::for_each`].
    pub(crate) fn for_each(
        &self,
        mut handle: impl FnMut(Item) -> Result<Status>,
    ) -> Result<Status> {
        match &self.input {
            Some(input) => input.for_each(handle),
            None => handle(Item {
                record: Record::Game(Game::new()),
                place: "the start position".into(),
            }),
        }
    }
}

impl Input {
    pub(crate) fn parser() -> impl TypedValueParser<Value = Input> {
        OsStringValueParser::new().try_map(Input::classify)
    }

    fn classify(argument: OsString) -> Result<Input, &'static str> {
        let path = Path::new(&argument);
        let Some(text) = argument.to_str() else { return Ok(Input::File(path.into())) };
        let has_suffix =
            path.extension().and_then(|suffix| suffix.to_str()).is_some_and(|suffix| {
                (2..=4).contains(&suffix.len())
                    && suffix.chars().all(|letter| letter.is_ascii_alphabetic())
            });
        let looks_like_path = has_suffix || text.contains(['/', '\\']);

        if text == "-" {
            Ok(Input::Stdin)
        } else if path.exists() || (looks_like_path && text.parse::<Record>().is_err()) {
            Ok(Input::File(path.into()))
        } else if text.starts_with('-') && text.len() < 32 {
            // Boards start with hyphens too, so a mistyped option arrives here.
            Err("this is no option of the command, and too short for a board")
        } else {
            Ok(Input::Text(text.into()))
        }
    }

    /// Handles each record, until one is interrupted. Bad records are reported and skipped.
    pub(crate) fn for_each(
        &self,
        mut handle: impl FnMut(Item) -> Result<Status>,
    ) -> Result<Status> {
        match self {
            Input::Stdin => read_lines(io::stdin(), "standard input", handle),
            Input::File(path) => {
                let name = path.display().to_string();
                read_lines(File::open(path).context(name.clone())?, &name, handle)
            }
            Input::Text(text) => match text.parse() {
                Ok(record) => handle(Item { record, place: "the argument".into() }),
                Err(_) if text.lines().count() > 1 => {
                    read_lines(text.as_bytes(), "the argument", handle)
                }
                Err(error) => bail!("the argument is not a file, a position or a game: {error}"),
            },
        }
    }
}

fn read_lines(
    source: impl Read,
    name: &str,
    mut handle: impl FnMut(Item) -> Result<Status>,
) -> Result<Status> {
    let mut lines =
        Lines { reader: BufReader::new(DecodeReaderBytes::new(source)), after_cr: false };
    let mut status = None;
    for number in 1u64.. {
        let place = format!("{name}:{number}");
        let Some(line) = lines.next().context(place.clone())? else { break };
        if is_blank_or_comment(&line) {
            continue;
        }
        status = status.max(Some(match line.parse() {
            Ok(record) => handle(Item { record, place })?,
            Err(error) => output::complain(format_args!("{place}: {error}")),
        }));
        if status == Some(Status::Interrupted) {
            break;
        }
    }
    status.with_context(|| format!("{name}: holds no position or game"))
}

/// A line ends with LF, CRLF or CR.
struct Lines<R> {
    reader: R,
    /// Looking ahead for the LF of a CRLF would hold up a line from a pipe.
    after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    fn next(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        let mut ended = false;
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if after_cr => {}
                b'\n' | b'\r' => {
                    ended = true;
                    break;
                }
                _ if line.len() == MAX_LINE_BYTES => {
                    bail!("the line is longer than the limit of {MAX_LINE_BYTES} bytes")
                }
                _ => line.push(byte),
            }
        }
        Ok((ended || !line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_end().into()))
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    let first = line.chars().find(|&symbol| !symbol.is_whitespace() && symbol != '\u{feff}');
    matches!(first, None | Some('%' | '#'))
}
