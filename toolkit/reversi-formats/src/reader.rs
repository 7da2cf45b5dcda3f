//! Reading files of any format, one record at a time.

use std::{
    fmt,
    fs::File,
    io::{self, Chain, Cursor, Read},
    mem,
    path::{Path, PathBuf},
};

use reversi_core::{record::AnyRecord, sized::Size};

use crate::{
    Entry, InputFormat, Place, ReadError, ReadErrorKind, WthorNames,
    detection::Text,
    formats::wthor::{self, Wthor},
};

/// Reads games and positions, telling their format from their content.
///
/// It holds one record at a time, however large the source. A faulty record
/// gives an error, and reading goes on with the next.
///
/// ```
/// use reversi_formats::Reader;
///
/// let file = "[Black \"the engine\"]\n1. F5 D6 *\n\nf5f5\n(;GM[Othello]B[d3];)";
/// let entries: Vec<_> = Reader::new(file.as_bytes()).collect();
///
/// assert_eq!(entries[0].as_ref().unwrap().tags.black.as_deref(), Some("the engine"));
/// assert_eq!(
///     entries[1].as_ref().unwrap_err().to_string(),
///     "line 4, column 3: game 2, move 2: f5 is illegal: the square is taken"
/// );
/// assert!(entries[2].is_ok());
/// ```
pub struct Reader<R> {
    state: State<R>,
    records: u64,
    names: WthorNames,
    path: Option<PathBuf>,
    format: Option<InputFormat>,
}

/// A source with the byte that told its format put back.
type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

enum State<R> {
    Unread(R),
    Text(Box<Text<Rewound<R>>>),
    Wthor(Wthor<Rewound<R>>),
    Finished,
}

impl Reader<File> {
    /// Reads a file. A WTHOR file gets its names from `WTHOR.JOU` and `WTHOR.TRN` (or `WTH.JOU` and `WTH.TRN`), if they are beside it.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader<File>> {
        Ok(Reader { path: Some(path.as_ref().into()), ..Reader::new(File::open(path)?) })
    }
}

impl<R: Read> Reader<R> {
    /// Reads from any source, which needs no buffer.
    pub fn new(source: R) -> Reader<R> {
        Reader {
            state: State::Unread(source),
            records: 0,
            names: WthorNames::default(),
            path: None,
            format: None,
        }
    }

    /// The names to use if the source is a WTHOR file.
    #[must_use]
    pub fn with_wthor_names(self, names: WthorNames) -> Reader<R> {
        Reader { names, path: None, ..self }
    }

    /// Holds the source to one format. A record in any other gives an error.
    #[must_use]
    pub fn with_format(self, format: impl Into<Option<InputFormat>>) -> Reader<R> {
        Reader { format: format.into(), ..self }
    }

    /// Takes boards of every size, instead of refusing all but the standard one.
    /// GGF games and positions tell their own, and bare transcripts are on a board of `size`.
    pub fn of_any_size(
        mut self,
        size: Size,
    ) -> impl Iterator<Item = Result<Entry<AnyRecord>, ReadError>> {
        std::iter::from_fn(move || self.next_of_any_size(size))
    }

    fn begin(&mut self, mut source: R, size: Size) -> Result<State<R>, ReadErrorKind> {
        let mut first = Vec::new();
        source.by_ref().take(1).read_to_end(&mut first)?;
        let is_wthor = match self.format {
            Some(format) => format == InputFormat::Wthor,
            None => first.first().is_some_and(|&byte| wthor::starts_with(byte)),
        };
        let source = Cursor::new(first).chain(source);
        if !is_wthor {
            return Ok(State::Text(Box::new(Text::new(source, size, self.format))));
        }
        if let Some(path) = &self.path {
            self.names = WthorNames::beside(path)?;
        }
        Wthor::new(source).map(State::Wthor)
    }

    fn next_of_any_size(&mut self, size: Size) -> Option<Result<Entry<AnyRecord>, ReadError>> {
        self.records += 1;
        let mut state = match mem::replace(&mut self.state, State::Finished) {
            State::Unread(source) => match self.begin(source, size) {
                Ok(state) => state,
                Err(kind) => {
                    let place = Place { record: Some(1), ..Place::default() };
                    return Some(Err(ReadError::new(place, kind)));
                }
            },
            state => state,
        };
        let mut item = match &mut state {
            State::Text(text) => text.next(),
            State::Wthor(games) => {
                games.next(self.records, &self.names).map(|game| Ok(game?.map(AnyRecord::Standard)))
            }
            State::Unread(_) | State::Finished => None,
        }?;
        let (Ok(Entry { place, .. }) | Err(ReadError { place, .. })) = &mut item;
        place.record = Some(self.records);
        if !item.as_ref().is_err_and(|error| error.kind.ends_reading()) {
            self.state = state;
        }
        Some(item)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.next_of_any_size(Size::STANDARD)?;
        Some(entry.and_then(Entry::into_standard))
    }
}

impl<R: Read> std::iter::FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("records", &self.records).finish_non_exhaustive()
    }
}
