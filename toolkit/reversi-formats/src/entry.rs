use reversi_core::{
    Rules,
    record::{AnyRecord, Record},
    sized,
};

use crate::{Place, ReadError, ReadErrorKind, Tags};

/// A record with what its file says about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry<R = Record> {
    /// The game or the position.
    pub record: R,
    /// Its names, date and result.
    pub tags: Tags,
    /// Where it starts.
    pub place: Place,
    /// A reason to doubt that it is what its writer meant.
    pub warning: Option<Warning>,
}

/// A doubt about a record that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A PGN game has a result, but the text stops before the game's end and its closing result.
    #[error("the game has a result but is not over, and the text stops; it may be cut short")]
    CutShort,
    /// The score or the fields of a finished transcript name another winner than its moves do.
    #[error("the result that is given has another winner than the board")]
    OtherWinner,
}

impl<R> Entry<R> {
    pub(crate) fn map<T>(self, convert: impl FnOnce(R) -> T) -> Entry<T> {
        let Entry { record, tags, place, warning } = self;
        Entry { record: convert(record), tags, place, warning }
    }
}

impl Entry<AnyRecord> {
    /// The entry as a game on a board of any size. A position is a game without moves.
    pub fn into_game(self) -> Entry<sized::Game> {
        self.map(|record| record.into_sized().into_game())
    }

    /// The entry on the standard board.
    ///
    /// # Errors
    ///
    /// If it is on another.
    pub fn into_standard(self) -> Result<Entry, ReadError> {
        let Entry { record, tags, place, warning } = self;
        match record {
            AnyRecord::Standard(record) => Ok(Entry { record, tags, place, warning }),
            AnyRecord::Other(record) => {
                let size = record.position().board().size();
                Err(ReadError { place, kind: ReadErrorKind::OtherSize { size } })
            }
        }
    }
}
