//! The `INPUT` argument: a file, standard input, or the text itself.

use std::{fmt::Display, path::Path};

use anyhow::Result;
use clap::builder::{OsStringValueParser, TypedValueParser};
use reversi_core::{
    record::{AnyRecord, Record},
    sized::Size,
};
use reversi_formats::{Input, InputFormat, Place, ReadError, Records, Warning};

use crate::{Status, output};

#[derive(clap::Args)]
pub(crate) struct InputArg {
    /// A file, - for standard input, or the text of a position or game [default: the start position]
    #[arg(value_name = "INPUT", allow_hyphen_values = true, value_parser = parser())]
    #[arg(default_value = "", hide_default_value = true)]
    input: Input,
    /// Take only this format: transcript (a game a line), wrapped (a game over several lines), obf,
    /// diagram, ggf, pgn, sgf, json, csv, fen, signed or wthor [default: told from the content]
    #[arg(long, value_name = "FORMAT")]
    from: Option<InputFormat>,
}

impl InputArg {
    fn records(&self, size: Size) -> Result<Records<'_>, ReadError> {
        self.input.records_as(self.from, size, warn)
    }

    /// The bare records, of which those on another board than the standard one count as bad.
    pub(crate) fn standard_records(
        &self,
    ) -> Result<impl Iterator<Item = Result<Record, ReadError>>, ReadError> {
        self.records(Size::STANDARD).map(standard)
    }
}

/// The same, for commands that take boards of every size.
#[derive(clap::Args)]
pub(crate) struct SizedInputArg {
    #[command(flatten)]
    source: InputArg,
    /// Squares along a side, even and from 4 to 16. Positions and GGF games tell their own
    #[arg(long, value_name = "N", default_value_t)]
    pub(crate) size: Size,
}

impl SizedInputArg {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.source.input.path()
    }

    pub(crate) fn records(&self) -> Result<Records<'_>, ReadError> {
        self.source.records(self.size)
    }
}

pub(crate) fn parser() -> impl TypedValueParser<Value = Input> {
    let is_record = |text: &str| AnyRecord::parse(text, Size::STANDARD).is_ok();
    OsStringValueParser::new().try_map(move |argument| match Input::guess(argument) {
        // Boards start with hyphens too, so a mistyped option arrives here.
        Input::Text(text) if text.starts_with('-') && text.len() < 32 && !is_record(&text) => {
            Err("this is no option of the command, and too short for a board")
        }
        input => Ok(input),
    })
}

pub(crate) fn read(input: &Input, size: Size) -> Result<Records<'_>, ReadError> {
    input.records(size, warn)
}

fn warn(place: &Place, doubt: &Warning) {
    output::warn(format_args!("{place}: {doubt}"));
}

fn standard(records: Records<'_>) -> impl Iterator<Item = Result<Record, ReadError>> {
    records.map(|entry| Ok(entry?.into_standard()?.record))
}

/// Handles each record. Bad records are reported and skipped.
pub(crate) fn for_each<T>(
    records: impl IntoIterator<Item = Result<T, impl Display>>,
    mut handle: impl FnMut(T) -> Result<()>,
) -> Result<Status> {
    records.into_iter().try_fold(Status::Success, |status, record| match record {
        Ok(record) => handle(record).map(|()| status),
        Err(fault) => Ok(output::complain(fault)),
    })
}

/// The same for the records on the standard board of several inputs.
pub(crate) fn for_each_in(inputs: &[Input], mut handle: impl FnMut(Record)) -> Result<Status> {
    inputs.iter().try_fold(Status::Success, |status, input| {
        let records = standard(read(input, Size::STANDARD)?);
        Ok(status.max(for_each(records.map(|record| record.map(&mut handle)), Ok)?))
    })
}
