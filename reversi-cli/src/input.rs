//! The `INPUT` argument: a file, standard input, or the text itself.

use std::{
    ffi::OsString,
    fmt,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::builder::{OsStringValueParser, TypedValueParser};
use reversi_core::{
    Game,
    record::{Place, Reader, Record, Tags},
};

use crate::{Status, output};

#[derive(clap::Args)]
pub(crate) struct InputArg {
    /// A file, - for standard input, or the text of a position or game [default: the start position]
    #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    input: Option<Input>,
}

#[derive(Clone)]
pub(crate) enum Input {
    Stdin,
    File(PathBuf),
    Text(String),
}

/// A record, what its file says about it, and where it stands.
pub(crate) struct Item<'a> {
    pub(crate) record: Record,
    pub(crate) tags: Tags,
    pub(crate) place: Origin<'a>,
}

impl Item<'_> {
    fn start() -> Item<'static> {
        Item {
            record: Record::Game(Game::new()),
            tags: Tags::default(),
            place: Origin("the start position", None),
        }
    }
}

/// As in `games.txt: line 3`.
pub(crate) struct Origin<'a>(&'a str, Option<Place>);

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        self.1.iter().try_for_each(|place| write!(f, ": {place}"))
    }
}

impl InputArg {
    /// See [`Input::for_each`].
    pub(crate) fn for_each(
        &self,
        mut handle: impl FnMut(Item) -> Result<Status>,
    ) -> Result<Status> {
        match &self.input {
            Some(input) => input.for_each(handle),
            None => handle(Item::start()),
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
        let looks_like_record = text.contains('\n')
            || text.trim_start().starts_with(['(', '[', '{'])
            || text.parse::<Record>().is_ok();

        if text == "-" {
            Ok(Input::Stdin)
        } else if path.exists() || (looks_like_path && !looks_like_record) {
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
            Input::Stdin => read(Reader::new(io::stdin()), "standard input", handle),
            Input::File(path) => {
                let name = path.display().to_string();
                read(Reader::open(path).context(name.clone())?, &name, handle)
            }
            // A mistyped file name would otherwise be skipped as a title.
            Input::Text(text) => match text.parse::<Record>() {
                Err(error) if Reader::new(text.as_bytes()).next().is_none() => {
                    bail!("the argument is not a file, a position or a game: {error}")
                }
                _ if text.trim().is_empty() => handle(Item::start()),
                _ => read(Reader::new(text.as_bytes()), "the argument", handle),
            },
        }
    }
}

fn read(
    reader: Reader<impl Read>,
    name: &str,
    mut handle: impl FnMut(Item) -> Result<Status>,
) -> Result<Status> {
    let mut status = None;
    for entry in reader {
        status = status.max(Some(match entry {
            Ok(entry) => handle(Item {
                record: entry.record,
                tags: entry.tags,
                place: Origin(name, Some(entry.place)),
            })?,
            Err(error) => output::complain(format_args!("{name}: {error}")),
        }));
        if status == Some(Status::Interrupted) {
            break;
        }
    }
    status.with_context(|| format!("{name}: holds no position or game"))
}
