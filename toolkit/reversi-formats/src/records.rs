use std::{fmt, io::Read, iter, sync::Arc};

use reversi_core::{record::AnyRecord, sized::Size};

use crate::{Entry, Place, ReadError, ReadErrorKind, Reader, Tags, Warning};

/// The records of an [`Input`](crate::Input). A bad one gives an error, and reading goes on with the next.
pub struct Records<'a>(Box<dyn Iterator<Item = Result<Entry<AnyRecord>, ReadError>> + 'a>);

impl<'a> Records<'a> {
    pub(crate) fn start(size: Size) -> Records<'a> {
        let entry = Entry {
            record: AnyRecord::parse("", size).expect("no moves are a game"),
            tags: Tags::default(),
            place: Place::of_input("the start position"),
            warning: None,
        };
        Records(Box::new(iter::once(Ok(entry))))
    }

    pub(crate) fn read(
        reader: Reader<impl Read + 'a>,
        size: Size,
        name: &str,
        mut warn: impl FnMut(&Place, &Warning) + 'a,
    ) -> Result<Records<'a>, ReadError> {
        let mut entries = reader.of_any_size(size).peekable();
        entries.peek().ok_or_else(|| empty(name))?;
        let name = Arc::<str>::from(name);
        Ok(Records(Box::new(entries.map(move |mut entry| {
            let (Ok(Entry { place, .. }) | Err(ReadError { place, .. })) = &mut entry;
            place.input = Some(name.clone());
            if let Ok(Entry { place, warning: Some(doubt), .. }) = &entry {
                warn(place, doubt);
            }
            entry
        }))))
    }

    /// The record of an input that must have exactly one.
    ///
    /// # Errors
    ///
    /// If it is bad, or not the only one.
    pub fn only(mut self) -> Result<Entry<AnyRecord>, ReadError> {
        let first = self.next().ok_or_else(|| empty("the input"))??;
        match self.next().transpose()? {
            Some(second) => Err(ReadError::refusal(
                second.place,
                "the input holds more than one position or game",
            )),
            None => Ok(first),
        }
    }
}

fn empty(name: &str) -> ReadError {
    ReadError::new(Place::of_input(name), ReadErrorKind::Empty)
}

impl Iterator for Records<'_> {
    type Item = Result<Entry<AnyRecord>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
