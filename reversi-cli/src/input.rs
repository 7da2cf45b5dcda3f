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
    Game, Rules,
    record::{AnyRecord, Place, Reader, Record, Tags},
    sized::{self, Size},
};

use crate::{Status, output};

#[derive(clap::Args)]
pub(crate) struct InputArg {
    /// A file, - for standard input, or the text of a position or game [default: the start position]
    #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    input: Option<Input>,
}

/// The same, for commands that take boards of every size.
#[derive(clap::Args)]
pub(crate) struct SizedInputArg {
    #[command(flatten)]
    input: InputArg,
    /// Squares along a side, even and from 4 to 16. Positions and GGF games tell their own
    #[arg(long, value_name = "N", default_value_t)]
    pub(crate) size: Size,
}

#[derive(Clone)]
pub(crate) enum Input {
    Stdin,
    File(PathBuf),
    Text(String),
}

/// A record, what its file says about it, and where it stands.
pub(crate) struct Item<'a, R = Record> {
    pub(crate) record: R,
    pub(crate) tags: Tags,
    pub(crate) place: Origin<'a>,
}

pub(crate) type AnyItem<'a> = Item<'a, AnyRecord>;

impl AnyItem<'_> {
    fn start(size: Size) -> AnyItem<'static> {
        let record = match size {
            Size::STANDARD => AnyRecord::Standard(Record::Game(Game::new())),
            _ => AnyRecord::Other(Record::Game(Game::from_position(sized::Position::start_sized(
                size,
            )))),
        };
        Item { record, tags: Tags::default(), place: Origin("the start position", None) }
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
    pub(crate) fn for_each(&self, handle: impl FnMut(Item) -> Result<Status>) -> Result<Status> {
        self.for_each_of_any_size(Size::STANDARD, standard_only(handle))
    }

    fn for_each_of_any_size(
        &self,
        size: Size,
        mut handle: impl FnMut(AnyItem) -> Result<Status>,
    ) -> Result<Status> {
        match &self.input {
            Some(input) => input.for_each_of_any_size(size, handle),
            None => handle(Item::start(size)),
        }
    }
}

impl SizedInputArg {
    /// See [`Input::for_each_of_any_size`].
    pub(crate) fn for_each(&self, handle: impl FnMut(AnyItem) -> Result<Status>) -> Result<Status> {
        self.input.for_each_of_any_size(self.size, handle)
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
        } else if text.starts_with('-')
            && text.len() < 32
            && AnyRecord::parse(text, Size::STANDARD).is_err()
        {
            // Boards start with hyphens too, so a mistyped option arrives here.
            Err("this is no option of the command, and too short for a board")
        } else {
            Ok(Input::Text(text.into()))
        }
    }

    /// Records on other boards than the standard one count as bad.
    pub(crate) fn for_each(&self, handle: impl FnMut(Item) -> Result<Status>) -> Result<Status> {
        self.for_each_of_any_size(Size::STANDARD, standard_only(handle))
    }

    /// Handles each record, until one is interrupted. Bad records are reported and skipped.
    pub(crate) fn for_each_of_any_size(
        &self,
        size: Size,
        mut handle: impl FnMut(AnyItem) -> Result<Status>,
    ) -> Result<Status> {
        match self {
            Input::Stdin => read(Reader::new(io::stdin()), size, "standard input", handle),
            Input::File(path) => {
                let name = path.display().to_string();
                read(Reader::open(path).context(name.clone())?, size, &name, handle)
            }
            // A mistyped file name would otherwise be skipped as a title.
            Input::Text(text) => match AnyRecord::parse(text, size) {
                Err(error) if Reader::new(text.as_bytes()).next().is_none() => {
                    bail!("the argument is not a file, a position or a game: {error}")
                }
                _ if text.trim().is_empty() => handle(Item::start(size)),
                _ => read(Reader::new(text.as_bytes()), size, "the argument", handle),
            },
        }
    }
}

fn standard_only(
    mut handle: impl FnMut(Item) -> Result<Status>,
) -> impl FnMut(AnyItem) -> Result<Status> {
    move |Item { record, tags, place }| match record {
        AnyRecord::Standard(record) => handle(Item { record, tags, place }),
        AnyRecord::Other(record) => {
            let size = record.position().board().size();
            Ok(output::complain(format_args!("{place}: the board has size {size}, not 8")))
        }
    }
}

fn read(
    reader: Reader<impl Read>,
    size: Size,
    name: &str,
    mut handle: impl FnMut(AnyItem) -> Result<Status>,
) -> Result<Status> {
    let mut status = None;
    for entry in reader.of_any_size(size) {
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
