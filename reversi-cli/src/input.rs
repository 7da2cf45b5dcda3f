//! The `INPUT` argument: a file, standard input, or the text itself.

use std::{
    ffi::OsString,
    fmt,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Error, Result, bail};
use clap::builder::{OsStringValueParser, TypedValueParser};
use reversi_core::{
    Rules,
    record::{AnyRecord, Place, Reader, Record, Tags},
    sized::Size,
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
pub(crate) struct Item<R = Record> {
    pub(crate) record: R,
    pub(crate) tags: Tags,
    pub(crate) place: Origin,
}

pub(crate) type AnyItem = Item<AnyRecord>;

/// Each record as it is read, or the message about a bad one.
pub(crate) type Records<'a> = Box<dyn Iterator<Item = Result<AnyItem, String>> + 'a>;

impl AnyItem {
    fn start(size: Size) -> Records<'static> {
        let record = AnyRecord::parse("", size).expect("no moves are a game");
        let place = Origin("the start position".into(), None);
        Box::new(iter::once(Ok(Item { record, tags: Tags::default(), place })))
    }
}

/// Where a record stands. It prints as in `games.txt: line 3`.
pub(crate) struct Origin(Arc<str>, Option<Place>);

impl Origin {
    /// The record's number in its file, from 1.
    pub(crate) fn record(&self) -> u64 {
        self.1.map_or(1, |place| place.record())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)?;
        self.1.iter().try_for_each(|place| write!(f, ": {place}"))
    }
}

impl InputArg {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.input.as_ref()?.path()
    }

    pub(crate) fn for_each(&self, handle: impl FnMut(Item) -> Result<Status>) -> Result<Status> {
        for_each(self.records(Size::STANDARD)?, standard_only(handle))
    }

    pub(crate) fn records(&self, size: Size) -> Result<Records<'_>> {
        self.input.as_ref().map_or_else(|| Ok(Item::start(size)), |input| input.records(size))
    }
}

impl SizedInputArg {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.input.path()
    }

    pub(crate) fn records(&self) -> Result<Records<'_>> {
        self.input.records(self.size)
    }
}

impl Input {
    pub(crate) fn parser() -> impl TypedValueParser<Value = Input> {
        OsStringValueParser::new().try_map(Input::classify)
    }

    /// The file that is read, with `-` for standard input.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Input::Stdin => Some(Path::new("-")),
            Input::File(path) => Some(path),
            Input::Text(_) => None,
        }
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
            || Reader::new(text.as_bytes())
                .next()
                .is_some_and(|entry| entry.is_ok() && !has_suffix);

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

    pub(crate) fn records(&self, size: Size) -> Result<Records<'_>> {
        match self {
            Input::Stdin => read(Reader::new(io::stdin()), size, "standard input"),
            Input::File(path) => {
                let name = path.display().to_string();
                read(Reader::open(path).context(name.clone())?, size, &name)
            }
            // A mistyped file name would otherwise be skipped as a title.
            Input::Text(text) => match AnyRecord::parse(text, size) {
                Err(error) if Reader::new(text.as_bytes()).next().is_none() => {
                    bail!("the argument is not a file, a position or a game: {error}")
                }
                _ if text.trim().is_empty() => Ok(Item::start(size)),
                _ => read(Reader::new(text.as_bytes()), size, "the argument"),
            },
        }
    }
}

impl AnyItem {
    /// The item if it is on the standard board, or else the message about it.
    pub(crate) fn standard(self) -> Result<Item, String> {
        let Item { record, tags, place } = self;
        match record {
            AnyRecord::Standard(record) => Ok(Item { record, tags, place }),
            AnyRecord::Other(record) => Err(format!(
                "{place}: the board has size {}, not 8",
                record.position().board().size()
            )),
        }
    }
}

fn standard_only(
    mut handle: impl FnMut(Item) -> Result<Status>,
) -> impl FnMut(AnyItem) -> Result<Status> {
    move |item| item.standard().map_or_else(|message| Ok(output::complain(message)), &mut handle)
}

/// Handles each record of several inputs. Those on other boards than the standard one count as bad.
pub(crate) fn for_each_in(inputs: &[Input], mut handle: impl FnMut(Record)) -> Result<Status> {
    let mut handle = standard_only(|item| {
        handle(item.record);
        Ok(Status::Success)
    });
    inputs.iter().try_fold(Status::Success, |status, input| {
        Ok(status.max(for_each(input.records(Size::STANDARD)?, &mut handle)?))
    })
}

/// The record of an input that must have exactly one.
pub(crate) fn only(mut records: Records<'_>) -> Result<AnyItem> {
    let first =
        records.next().context("the input holds no position or game")?.map_err(Error::msg)?;
    match records.next().transpose().map_err(Error::msg)? {
        Some(second) => bail!("{}: the input holds more than one position or game", second.place),
        None => Ok(first),
    }
}

/// Handles each record, until one is interrupted. Bad records are reported and skipped.
pub(crate) fn for_each(
    records: Records<'_>,
    mut handle: impl FnMut(AnyItem) -> Result<Status>,
) -> Result<Status> {
    let mut status = Status::Success;
    for record in records {
        status =
            status.max(record.map_or_else(|message| Ok(output::complain(message)), &mut handle)?);
        if status == Status::Interrupted {
            break;
        }
    }
    Ok(status)
}

fn read<'a>(reader: Reader<impl Read + 'a>, size: Size, name: &str) -> Result<Records<'a>> {
    let mut entries = reader.of_any_size(size).peekable();
    entries.peek().with_context(|| format!("{name}: holds no position or game"))?;
    let name = Arc::<str>::from(name);
    Ok(Box::new(entries.map(move |entry| match entry {
        Ok(entry) => {
            let place = Origin(name.clone(), Some(entry.place));
            entry.warning.iter().for_each(|doubt| output::warn(format_args!("{place}: {doubt}")));
            Ok(Item { record: entry.record, tags: entry.tags, place })
        }
        Err(error) => Err(format!("{name}: {error}")),
    })))
}
