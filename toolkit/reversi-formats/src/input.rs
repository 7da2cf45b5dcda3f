use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};

use reversi_core::{record::AnyRecord, sized::Size};

use crate::{InputFormat, Place, ReadError, ReadErrorKind, Reader, Records, Warning};

/// The games and positions that a user points to: a file, standard input, or the text itself.
///
/// Every record and every error says where it stands, so a message needs nothing added.
///
/// ```
/// use reversi_core::sized::Size;
/// use reversi_formats::Input;
///
/// let input = Input::guess("f5d6\nf5f5".into());
/// let mut records = input.records(Size::STANDARD, |place, doubt| eprintln!("{place}: {doubt}"))?;
/// assert_eq!(records.next().unwrap()?.place.to_string(), "the argument: line 1");
/// assert!(records.next().unwrap().unwrap_err().to_string().starts_with("the argument: line 2"));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// Standard input.
    Stdin,
    /// A file in any format that a [`Reader`] knows.
    File(PathBuf),
    /// The text of the records. If it is blank, it stands for the start position.
    Text(String),
}

impl Input {
    /// Takes an argument as its user most likely meant it. `-` is standard input.
    ///
    /// A name that looks like a path is a file even if there is none, so that the error says so.
    pub fn guess(argument: OsString) -> Input {
        let path = Path::new(&argument);
        let Some(text) = argument.to_str() else { return Input::File(path.into()) };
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
            Input::Stdin
        } else if path.exists() || (looks_like_path && !looks_like_record) {
            Input::File(path.into())
        } else {
            Input::Text(text.into())
        }
    }

    /// The file that is read, with `-` for standard input.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Input::Stdin => Some(Path::new("-")),
            Input::File(path) => Some(path),
            Input::Text(_) => None,
        }
    }

    /// Reads one record at a time, with bare transcripts on a board of `size`.
    /// `warn` hears of each record that may not be what its writer meant.
    ///
    /// # Errors
    ///
    /// If the input cannot be opened, or holds no record.
    pub fn records<'a>(
        &'a self,
        size: Size,
        warn: impl FnMut(&Place, &Warning) + 'a,
    ) -> Result<Records<'a>, ReadError> {
        self.records_as(None, size, warn)
    }

    /// The same for an input that is [held to a format](Reader::with_format), if one is given.
    ///
    /// # Errors
    ///
    /// If the input cannot be opened, or holds no record.
    pub fn records_as<'a>(
        &'a self,
        format: Option<InputFormat>,
        size: Size,
        warn: impl FnMut(&Place, &Warning) + 'a,
    ) -> Result<Records<'a>, ReadError> {
        match self {
            Input::Stdin => Records::read(
                Reader::new(io::stdin()).with_format(format),
                size,
                "standard input",
                warn,
            ),
            Input::File(path) => {
                let name = path.display().to_string();
                let reader = Reader::open(path)
                    .map_err(|why| ReadError::new(Place::of_input(&name), why.into()))?;
                Records::read(reader.with_format(format), size, &name, warn)
            }
            // A mistyped file name would otherwise be skipped as a title.
            Input::Text(text) => match AnyRecord::parse(text, size) {
                Err(error) if Reader::new(text.as_bytes()).next().is_none() => {
                    Err(ReadError::new(Place::default(), ReadErrorKind::NoRecord(error)))
                }
                _ if text.trim().is_empty() => Ok(Records::start(size)),
                _ => Records::read(
                    Reader::new(text.as_bytes()).with_format(format),
                    size,
                    "the argument",
                    warn,
                ),
            },
        }
    }
}
