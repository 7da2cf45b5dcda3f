//! The records of an input, each with its place.

use std::{error::Error, fmt, io::Read, iter, sync::Arc};

use reversi_core::{
    Rules,
    record::{AnyRecord, Place, Reader, Record, Tags, Warning},
    sized::{self, Size},
};

use super::{Cause, InputError};
use crate::study::Selection;

/// The records of an [`Input`](super::Input). A bad one gives an error, and reading goes on with the next.
pub struct Records<'a>(Box<dyn Iterator<Item = Result<Item, InputError>> + 'a>);

/// A record with what its input says about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item<R = AnyRecord> {
    /// The game or the position.
    pub record: R,
    /// Its names, date and result.
    pub tags: Tags,
    /// Where it starts.
    pub place: Origin,
}

/// Where a record stands. It prints as in `games.txt: line 3`.
#[derive(Clone, Debug)]
pub struct Origin(Arc<str>, Option<Place>);

impl<'a> Records<'a> {
    pub(super) fn start(size: Size) -> Records<'a> {
        let record = AnyRecord::parse("", size).expect("no moves are a game");
        let place = Origin("the start position".into(), None);
        Records(Box::new(iter::once(Ok(Item { record, tags: Tags::default(), place }))))
    }

    pub(super) fn read(
        reader: Reader<impl Read + 'a>,
        size: Size,
        name: &str,
        mut warn: impl FnMut(&Origin, &Warning) + 'a,
    ) -> Result<Records<'a>, InputError> {
        let (name, mut entries) = (Arc::<str>::from(name), reader.of_any_size(size).peekable());
        entries.peek().ok_or_else(|| Cause::Empty(name.clone()))?;
        Ok(Records(Box::new(entries.map(move |entry| {
            let entry = entry.map_err(|error| Cause::Read(name.clone(), error))?;
            let place = Origin(name.clone(), Some(entry.place));
            entry.warning.iter().for_each(|doubt| warn(&place, doubt));
            Ok(Item { record: entry.record, tags: entry.tags, place })
        }))))
    }

    /// The records that a selection admits. If there are none, an error about that stands in their place.
    #[must_use]
    pub fn chosen_by(mut self, selection: Selection) -> Records<'a> {
        let mut selection = Some(selection);
        Records(Box::new(iter::from_fn(move || {
            let open = selection.as_mut()?;
            let next = self.find(|item| {
                item.as_ref().map_or(true, |item| open.admits(&item.record, &item.tags))
            });
            next.or_else(|| Some(Err(Cause::NoneChosen(selection.take()?.check().err()?).into())))
        })))
    }

    /// The bare records, of which those on another board than the standard one count as bad.
    pub fn standard(self) -> impl Iterator<Item = Result<Record, InputError>> + 'a {
        self.map(|item| item?.into_standard())
    }

    /// The record of an input that must have exactly one.
    ///
    /// # Errors
    ///
    /// If it is bad, or not the only one.
    pub fn only(mut self) -> Result<Item, InputError> {
        let first = self.next().ok_or_else(|| Cause::Empty("the input".into()))??;
        match self.next().transpose()? {
            Some(second) => {
                Err(second.place.refuse("the input holds more than one position or game"))
            }
            None => Ok(first),
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Item, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}

impl Item {
    /// The item as a game on a board of any size. A position is a game without moves.
    pub fn into_game(self) -> Item<sized::Game> {
        Item { record: self.record.into_sized().into_game(), tags: self.tags, place: self.place }
    }

    /// The record, if it is on the standard board.
    ///
    /// # Errors
    ///
    /// If it is on another.
    pub fn into_standard(self) -> Result<Record, InputError> {
        match self.record {
            AnyRecord::Standard(record) => Ok(record),
            AnyRecord::Other(record) => {
                let size = record.position().board().size();
                Err(self.place.refuse(format!("the board has size {size}, not 8")))
            }
        }
    }
}

impl Origin {
    /// The record's number in its input, from 1. Bad records count too.
    pub fn record(&self) -> u64 {
        self.1.map_or(1, |place| place.record())
    }

    /// The error for a record that was read, but is of no use to you for this reason.
    pub fn refuse(self, why: impl Into<Box<dyn Error + Send + Sync>>) -> InputError {
        Cause::Refused(self, why.into()).into()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)?;
        self.1.iter().try_for_each(|place| write!(f, ": {place}"))
    }
}
